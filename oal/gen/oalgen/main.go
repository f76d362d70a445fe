// Command oalgen is run by go generate. It writes the dispatchers of the folder's .oal files to the named file.
// It does not import the package that it generates for, so it works whatever state that file is in.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"

	"github.com/windhover-apm/windhover/oal"
	"github.com/windhover-apm/windhover/oal/gen"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) != 1 {
		return errors.New("usage: //go:generate oalgen OUTPUT")
	}
	files, err := oal.ReadFiles(os.DirFS("."), "*.oal")
	if err != nil {
		return err
	}
	plan, err := oal.Compile(files...)
	if err != nil {
		return err
	}
	var code bytes.Buffer
	if err := gen.Generate(&code, plan, os.Getenv("GOPACKAGE")); err != nil {
		return err
	}
	return os.WriteFile(args[0], code.Bytes(), 0o644)
}
