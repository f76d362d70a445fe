package archive

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// Outcome is what an import did.
type Outcome struct {
	// Rows were in the archive, and Changed of them were new to the store or added to a row there.
	Rows, Changed int64
	// Expiring lists the tables with rows that are older than the store keeps.
	Expiring []string
}

// Import adds to a store what it lacks of an archive. It checks the whole archive before it writes a row.
// It keeps no state: an import is resumed by running it again, and finds in the store what is done.
func Import(ctx context.Context, store Store, dir string, progress Progress) (outcome Outcome, err error) {
	m, err := ReadManifest(dir)
	if err != nil {
		return outcome, err
	}
	if !m.Complete {
		return outcome, fmt.Errorf("the archive is incomplete: run oap export %s again to finish it", dir)
	}
	target, err := store.Describe(ctx)
	if err != nil {
		return outcome, err
	}
	if !m.Source.Zone.cutsLike(target.Zone, m.Started.Truncate(time.Hour)) {
		return outcome, fmt.Errorf("the archive's hours and days are cut in the time zone %[1]s and the store's in %[2]s; import into a new store, with TZ=%[1]s",
			m.Source.Zone.Name, target.Zone.Name)
	}

	related := m.Source.isRelatedTo(target)
	err = m.eachFile(dir, "check", progress, func(f File, data []byte) error {
		table, err := m.counterpart(f.Table, target)
		if f.Oldest < table.Expiry && !slices.Contains(outcome.Expiring, f.Table) {
			outcome.Expiring = append(outcome.Expiring, f.Table)
		}
		if err != nil || table.Records {
			return err
		}
		return store.Check(ctx, data, related)
	})
	if err != nil {
		return outcome, fmt.Errorf("nothing was imported: %w", err)
	}
	err = m.eachFile(dir, "import", progress, func(f File, data []byte) error {
		changed, err := store.Load(ctx, data)
		outcome.Rows, outcome.Changed = outcome.Rows+int64(f.Rows), outcome.Changed+int64(changed)
		return err
	})
	if err != nil {
		return outcome, fmt.Errorf("the import is unfinished, and goes on if it is run again: %w", err)
	}
	return outcome, nil
}

// counterpart finds the target's table that takes the rows of the archive's.
func (m *Manifest) counterpart(name string, target Description) (Table, error) {
	archived, _ := m.Source.table(name)
	table, found := target.table(name)
	if !found || table.Records != archived.Records {
		return table, fmt.Errorf("the store has no table like the archive's %s; it needs the same modules, and a release that is no older", name)
	}
	for _, column := range archived.Columns {
		if !slices.Contains(table.Columns, column) {
			return table, fmt.Errorf("the store's table %s has no column %s; it needs a release that is no older than the archive's", name, column)
		}
	}
	return table, nil
}

func (m *Manifest) eachFile(dir, stage string, progress Progress, visit func(File, []byte) error) error {
	var done int64
	total, _ := m.Totals()
	for _, f := range m.Files {
		data, err := f.read(dir)
		if err == nil {
			err = visit(f, data)
		}
		if err != nil {
			return err
		}
		done += int64(f.Rows)
		progress(stage, done, total, done)
	}
	return nil
}
