// Package gen turns a plan of OAL rules into Go dispatchers.
package gen

import (
	"bytes"
	_ "embed"
	"fmt"
	"go/format"
	"go/token"
	"io"
	"text/template"

	"github.com/windhover-apm/windhover/oal"
)

//go:embed dispatchers.go.tmpl
var fileTemplate string

// Generate writes a Go file whose function `dispatchers` gives the argument for oal.Plan.With.
func Generate(w io.Writer, plan *oal.Plan, packageName string) error {
	if !token.IsIdentifier(packageName) {
		return fmt.Errorf("%q is not a Go package name", packageName)
	}
	t, err := template.New("file").Parse(fileTemplate)
	if err != nil {
		return fmt.Errorf("parse the dispatcher template: %w", err)
	}
	var code bytes.Buffer
	if err := t.Execute(&code, map[string]any{"Package": packageName, "Programs": plan.Programs()}); err != nil {
		return fmt.Errorf("generate dispatchers: %w", err)
	}
	formatted, err := format.Source(code.Bytes())
	if err != nil {
		return fmt.Errorf("format dispatchers: %w", err)
	}
	_, err = w.Write(formatted)
	return err
}
