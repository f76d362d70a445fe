// Package rules holds the built-in rule files, apart from their generated code so that the generator always builds.
package rules

import (
	"embed"

	"github.com/windhover-apm/windhover/oal"
)

//go:embed *.oal
var files embed.FS

// Compile checks the built-in rules.
func Compile() (*oal.Plan, error) {
	entries, err := files.ReadDir(".")
	if err != nil {
		return nil, err
	}
	var all []oal.File
	for _, entry := range entries {
		text, err := files.ReadFile(entry.Name())
		if err != nil {
			return nil, err
		}
		all = append(all, oal.File{Name: "built-in " + entry.Name(), Text: text})
	}
	return oal.Compile(all...)
}
