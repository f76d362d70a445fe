// Package dashboard holds the menu and the dashboard templates that Booster UI asks for.
//
// Templates come in three tiers, each laid over the one before: the built-in ones, the files of the
// configuration folder, and stored edits. Only edits are stored, so a new release or file takes effect at once.
package dashboard

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/google/uuid"

	"github.com/windhover-apm/windhover/core/record/body"
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/query/dashboard/builtin"
	"github.com/windhover-apm/windhover/storage"
)

// RefusalError is an edit that is at fault, as opposed to a failure of storage.
type RefusalError struct{ error }

// Store reads and edits templates. It is safe for concurrent use.
type Store struct {
	backend storage.Backend
	edits   *storage.Model
	menu    []MenuItem
	// initial is the templates before any edit.
	initial func() []Template
	// editing keeps two edits from taking the same address.
	editing sync.Mutex
}

// edit is the body of a row, whose key is the template's ID.
type edit struct {
	Configuration string `json:"configuration,omitempty"`
	Disabled      bool   `json:"disabled,omitempty"`
}

// New registers the table of edits. The built-in templates are built when they are first asked for.
func New(streams *stream.Registry, backend storage.Backend, folder *Folder) *Store {
	s := &Store{backend: backend, edits: &storage.Model{Name: "ui_template", Kind: storage.Entities}, menu: folder.Menu}
	streams.AddTable(&stream.Table{Model: s.edits, Retention: stream.KeepForever})
	if s.menu == nil {
		s.menu = builtinMenu()
	}
	s.initial = sync.OnceValue(func() []Template {
		var ours []Template
		for _, d := range builtin.Dashboards() {
			ours = append(ours, Template{d.Name, encode(d), head{address{d.Layer, d.Entity, d.Name}, d.IsRoot, d.IsDefault}})
		}
		return overlay(ours, folder.Templates)
	})
	return s
}

// Menu returns the side bar, which the caller must not modify.
func (s *Store) Menu() []MenuItem { return s.menu }

// Templates lists the enabled templates.
func (s *Store) Templates(ctx context.Context) ([]Template, error) {
	enabled, _, err := s.read(ctx)
	return enabled, err
}

// Template returns nil for a disabled template, and an error for an unknown one.
func (s *Store) Template(ctx context.Context, id string) (*Template, error) {
	enabled, disabled, err := s.read(ctx)
	if err != nil || disabled[id] {
		return nil, err
	}
	return find(enabled, id)
}

// Add stores a new template and returns its ID.
func (s *Store) Add(ctx context.Context, configuration string) (string, error) {
	id := uuid.NewString()
	return id, s.write(ctx, id, edit{Configuration: configuration}, func(enabled []Template) error {
		return checkConfiguration(enabled, id, configuration)
	})
}

// Change replaces the configuration of an enabled template.
func (s *Store) Change(ctx context.Context, id, configuration string) error {
	return s.write(ctx, id, edit{Configuration: configuration}, func(enabled []Template) error {
		_, err := find(enabled, id)
		return errors.Join(err, checkConfiguration(enabled, id, configuration))
	})
}

// Disable hides an enabled template for good.
func (s *Store) Disable(ctx context.Context, id string) error {
	return s.write(ctx, id, edit{Disabled: true}, func(enabled []Template) error {
		_, err := find(enabled, id)
		return err
	})
}

func find(templates []Template, id string) (*Template, error) {
	if i := slices.IndexFunc(templates, func(t Template) bool { return t.ID == id }); i >= 0 {
		return &templates[i], nil
	}
	return nil, fmt.Errorf("there is no template with the id %q", id)
}

func checkConfiguration(enabled []Template, id, configuration string) error {
	t, err := newTemplate(id, configuration)
	if err == nil && slices.ContainsFunc(enabled, func(other Template) bool { return other.ID != id && t.clashes(other) }) {
		return fmt.Errorf("there is already a dashboard %s", t.head)
	}
	return err
}

func (s *Store) write(ctx context.Context, id string, e edit, check func(enabled []Template) error) error {
	s.editing.Lock()
	defer s.editing.Unlock()
	enabled, _, err := s.read(ctx)
	if err != nil {
		return err
	}
	if err := check(enabled); err != nil {
		return RefusalError{err}
	}
	return s.backend.Update(ctx, s.edits, []storage.ID{{Key: id}}, func(int, *storage.Row) (*storage.Row, error) {
		return &storage.Row{Body: body.Encode(e)}, nil
	})
}

func (s *Store) read(ctx context.Context) (enabled []Template, disabled map[string]bool, err error) {
	rows, err := storage.Collect(s.backend.Scan(ctx, s.edits, storage.Query{}))
	if err != nil {
		return nil, nil, fmt.Errorf("read edited templates: %w", err)
	}
	var edited []Template
	disabled = map[string]bool{}
	for _, row := range rows {
		e, err := body.Decode[edit](&row)
		if err != nil {
			return nil, nil, fmt.Errorf("read edited templates: %w", err)
		}
		if e.Disabled {
			disabled[row.Key] = true
			continue
		}
		t, err := newTemplate(row.Key, e.Configuration)
		if err != nil {
			return nil, nil, fmt.Errorf("read edited template %q: %w", row.Key, err)
		}
		edited = append(edited, t)
	}
	return slices.DeleteFunc(overlay(s.initial(), edited), func(t Template) bool { return disabled[t.ID] }), disabled, nil
}
