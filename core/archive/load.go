package archive

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/storage"
)

func (l *Local) open(data []byte) (*stream.Table, batch, error) {
	b, err := decodeBatch(data)
	if err != nil {
		return nil, b, err
	}
	table, err := l.table(b.Table)
	if err != nil {
		return nil, b, err
	}
	return table, b, b.fit(table.Model)
}

// Check implements Store.
func (l *Local) Check(ctx context.Context, data []byte, related bool) error {
	table, b, err := l.open(data)
	if err != nil {
		return err
	}
	stored, err := l.core.Backend.Get(ctx, table.Model, b.ids())
	for i := 0; err == nil && i < len(stored); i++ {
		_, err = join(table, stored[i], b.Rows[i], related)
	}
	return err
}

// Load implements Store.
func (l *Local) Load(ctx context.Context, data []byte) (int, error) {
	l.loading.Lock()
	defer l.loading.Unlock()
	table, b, err := l.open(data)
	if err != nil {
		return 0, err
	}
	load := l.loadKeyed
	if table.Kind == storage.Records {
		load = l.loadRecords
	}
	before := l.refusals()
	changed, err := load(ctx, table, b)
	if refused := l.refusals() - before; err == nil && refused > 0 {
		err = fmt.Errorf("the database refused %d rows while %s was loaded; the log says why", refused, table.Name)
	}
	return changed, err
}

// refusals counts the rows that storage has dropped, for which a backend returns no error so that live data flows on.
func (l *Local) refusals() (count int) {
	families, _ := l.core.Telemetry.Gather() // It gives all that it can, even with an error.
	for _, family := range families {
		for _, series := range family.GetMetric() {
			for _, label := range series.GetLabel() {
				if family.GetName() == "windhover_dropped_total" && label.GetName() == "stage" && label.GetValue() == "storage" {
					count += int(series.GetCounter().GetValue())
				}
			}
		}
	}
	return count
}

func (l *Local) loadKeyed(ctx context.Context, table *stream.Table, b batch) (int, error) {
	changed := map[int]bool{}
	err := l.core.Backend.Update(ctx, table.Model, b.ids(), func(i int, stored *storage.Row) (*storage.Row, error) {
		row, err := join(table, stored, b.Rows[i], true)
		if row == nil || stored != nil && equal(row, stored) {
			return nil, err
		}
		changed[i] = true
		return row, err
	})
	return len(changed), err
}

func (b batch) ids() []storage.ID {
	ids := make([]storage.ID, len(b.Rows))
	for i, row := range b.Rows {
		ids[i] = storage.ID{Time: row.Time, Key: row.Key}
	}
	return ids
}

// join gives the row that holds both the stored and the archived one, or nil to keep the stored one.
func join(table *stream.Table, stored *storage.Row, archived storage.Row, related bool) (row *storage.Row, err error) {
	switch {
	case stored == nil:
		row = &archived
	case table.Merge != nil:
		row, err = table.Merge(stored, archived, stream.ImportEpoch(related))
	}
	if err != nil {
		return nil, fmt.Errorf("table %s, row %q at %d: %w", table.Name, archived.Key, archived.Time, err)
	}
	return row, nil
}

func equal(a, b *storage.Row) bool {
	return a.Time == b.Time && slices.Equal(a.Values, b.Values) && slices.Equal(a.Body, b.Body)
}

// loadRecords appends the records that the store lacks. It tells them by content, because the store
// may have them under any origin: from its own journal, or from an archive that was cut otherwise.
func (l *Local) loadRecords(ctx context.Context, table *stream.Table, b batch) (int, error) {
	var d digester
	sums, lacking := make([]digest, len(b.Rows)), make(map[digest]int, len(b.Rows))
	for i, row := range b.Rows {
		sums[i] = d.sum(row)
		lacking[sums[i]]++
	}
	least, most := b.span()
	for row, err := range l.core.Backend.Scan(ctx, table.Model, storage.Query{From: least, To: most + 1}) {
		if err != nil {
			return 0, err
		}
		if sum := d.sum(row); lacking[sum] > 0 {
			lacking[sum]--
		}
	}

	// The origin follows from what is appended, so a write that was still on its way adds nothing.
	// It also follows from the retention, so that records which expired can be brought back under a longer one.
	origin := sha256.New()
	fmt.Fprint(origin, l.core.Settings.RecordDataTTL, l.core.Settings.EnableDataKeeperExecutor)
	for i := range sums { // a later archive may lack a record that is equal to one appended before
		origin.Write(sums[i][:])
	}
	var records []storage.Record
	for i, row := range b.Rows {
		if lacking[sums[i]] > 0 {
			lacking[sums[i]]--
			origin.Write(sums[i][:])
			records = append(records, storage.Record{Row: row, Seq: uint64(len(records) + 1)})
		}
	}
	if len(records) == 0 {
		return 0, nil
	}
	return len(records), l.core.Backend.Append(ctx, table.Model, binary.LittleEndian.Uint64(origin.Sum(nil)), records)
}

type digest = [sha256.Size]byte

type digester struct{ buffer []byte }

func (d *digester) sum(row storage.Row) digest {
	b := protowire.AppendString(binary.AppendVarint(d.buffer[:0], row.Time), row.Key)
	for _, value := range row.Values {
		b = protowire.AppendString(binary.AppendVarint(b, value.Int), value.Text)
	}
	b = append(b, row.Body...)
	d.buffer = b
	return sha256.Sum256(b)
}
