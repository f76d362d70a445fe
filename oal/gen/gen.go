// Package gen turns a plan into Go dispatchers.
package gen

import (
	"bytes"
	_ "embed"
	"go/format"
	"io"
	"strings"
	"text/template"

	"github.com/windhover-apm/windhover/oal"
)

//go:embed dispatchers.go.tmpl
var dispatchers string

// Generate writes a Go file of the given package, whose function dispatchers returns what Plan.UseGenerated takes.
func Generate(w io.Writer, plan *oal.Plan, packageName string) error {
	parsed, err := template.New("dispatchers").Funcs(template.FuncMap{"join": strings.Join}).Parse(dispatchers)
	if err != nil {
		return err
	}
	decorated := false
	for _, m := range plan.Metrics() {
		decorated = decorated || m.Decorated
	}
	var text bytes.Buffer
	if err := parsed.Execute(&text, map[string]any{"Package": packageName, "Groups": plan.Groups(), "Decorated": decorated}); err != nil {
		return err
	}
	code, err := format.Source(text.Bytes())
	if err == nil {
		_, err = w.Write(code)
	}
	return err
}
