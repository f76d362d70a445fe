// Package oal compiles SkyWalking's Observability Analysis Language, whose rules turn sources into metrics.
//
// Files are parsed (syntax.go) and checked (check.go) into a Plan. Every expression of a plan has two forms
// that call the same operators and functions: Go code, from which package gen makes dispatchers at build time,
// and a closure, which serves the rules that arrive at run time.
package oal

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/windhover-apm/windhover/oal/source"
)

// File is a file of rules. Its name is only used in errors.
type File struct {
	Name string
	Text []byte
}

// ReadFiles reads the files that match a pattern of fs.Glob, in the order of their names.
func ReadFiles(folder fs.FS, pattern string) ([]File, error) {
	names, err := fs.Glob(folder, pattern)
	if err != nil {
		return nil, err
	}
	files := make([]File, len(names))
	for i, name := range names {
		files[i].Name = name
		if files[i].Text, err = fs.ReadFile(folder, name); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// Compile makes a plan of the rules in the files. It reports every faulty rule, each as an *Error.
func Compile(files ...File) (*Plan, error) { return Override(files, nil) }

// Override is Compile for two sets of files, where a rule of the second replaces the first's rule of the same name.
// The second may come from SkyWalking, so its rules on sources that nothing feeds are no faults: see Plan.Overrides.
func Override(base, overrides []File) (*Plan, error) {
	c := compiler{parser: newParser(), schemas: newSchemas(), index: map[string]int{}, disabled: map[string]bool{}}
	c.add(base, false)
	uses := c.add(overrides, true)
	if len(c.faults) > 0 {
		return nil, errors.Join(c.faults...)
	}
	rules := slices.DeleteFunc(c.rules, func(r *rule) bool { return c.disabled[r.metric.Name] })
	plan := newPlan(rules, c.disabled)
	plan.overrides = uses
	return plan, nil
}

type compiler struct {
	parser   parser
	schemas  []*schema
	rules    []*rule
	index    map[string]int
	disabled map[string]bool
	faults   []error
}

// add takes a set of files, within which a name may be defined once.
func (c *compiler) add(files []File, skipUnfed bool) (uses []FileUse) {
	defined := map[string]lexer.Position{}
	for _, file := range files {
		statements, err := c.parser.parse(file)
		if err != nil {
			c.faults = append(c.faults, err)
		}
		use := FileUse{Name: file.Name}
		for _, s := range statements {
			if s.Disable != "" {
				c.disabled[s.Disable] = true
			} else if first, ok := defined[s.Name]; ok {
				c.faults = append(c.faults, errorAt(s.Pos, "%s is already defined at %s", s.Name, first))
			} else {
				defined[s.Name] = s.Pos
				switch r, err := check(s, c.schemas); {
				case err == nil:
					c.define(r)
					use.Used++
				case skipUnfed && errors.As(err, new(*source.NotFedError)):
					use.Skipped = append(use.Skipped, s.Name)
				default:
					c.faults = append(c.faults, err)
				}
			}
		}
		uses = append(uses, use)
	}
	return uses
}

func (c *compiler) define(r *rule) {
	if i, ok := c.index[r.metric.Name]; ok {
		c.rules[i] = r
	} else {
		c.index[r.metric.Name] = len(c.rules)
		c.rules = append(c.rules, r)
	}
}
