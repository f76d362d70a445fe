// Package official holds the built-in OAL rules and the dispatchers that are generated from them.
package official

import (
	"embed"
	"fmt"

	"github.com/windhover-apm/windhover/oal"
)

//go:generate go run ../gen/oalgen dispatchers.go

//go:embed *.oal
var rules embed.FS

// Load makes a plan of the built-in rules and those of the user's files, which replace any of the same name.
// A source whose rules the user has changed runs on closures, the others on generated code.
func Load(user ...oal.File) (*oal.Plan, error) {
	builtIn, err := Files()
	if err != nil {
		return nil, err
	}
	plan, err := oal.Override(builtIn, user)
	if err != nil {
		return nil, err
	}
	return plan.With(dispatchers()), nil
}

// Files returns the built-in rules.
func Files() ([]oal.File, error) {
	files, err := oal.ReadFiles(rules, "*.oal")
	if err != nil {
		return nil, fmt.Errorf("built-in rules: %w", err)
	}
	return files, nil
}
