package main

import (
	"fmt"
	"io"
	"os"

	"github.com/windhover-apm/windhover/oal"
	"github.com/windhover-apm/windhover/oal/gen"
)

type oalCommands struct {
	Check oalCheckCommand `cmd:"" help:"Validate rule files."`
	Gen   oalGenCommand   `cmd:"" help:"Print the Go dispatchers generated for rule files."`
}

type ruleFiles struct {
	Files []string `arg:"" name:"file" help:"An OAL file."`
}

func (r ruleFiles) compile() (*oal.Plan, error) {
	var files []oal.File
	for _, name := range r.Files {
		text, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		files = append(files, oal.File{Name: name, Text: text})
	}
	return oal.Compile(files...)
}

type oalCheckCommand struct{ ruleFiles }

func (c oalCheckCommand) Run(out io.Writer) error {
	plan, err := c.compile()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "ok: %d metric rules\n", len(plan.Metrics()))
	return err
}

type oalGenCommand struct{ ruleFiles }

func (c oalGenCommand) Run(out io.Writer) error {
	plan, err := c.compile()
	if err != nil {
		return err
	}
	return gen.Generate(out, plan, "rules")
}
