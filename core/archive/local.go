package archive

import (
	"context"
	"crypto/rand"
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/storage"
)

// Local is the Store of a node in this process.
type Local struct {
	// PieceSize is about the size of a piece's rows before they are compressed.
	PieceSize int

	core    *core.Core
	lineage *stream.Table
	// loading keeps a resumed import from racing the last piece of the one that was killed.
	loading sync.Mutex
}

// NewLocal registers the table of the store's lineage. The Store may be used once the core has started.
func NewLocal(c *core.Core) *Local {
	l := &Local{PieceSize: 8 << 20, core: c, lineage: &stream.Table{Model: &storage.Model{Name: "lineage", Kind: storage.Entities}}}
	c.Streams.AddTable(l.lineage)
	return l
}

// Describe implements Store. It first stores what was acknowledged, so that an export has it.
func (l *Local) Describe(ctx context.Context) (d Description, err error) {
	if err := l.core.Installed(); err != nil {
		return d, err
	}
	if err := l.core.Flush(ctx); err != nil {
		return d, err
	}
	if d.Lineage, err = l.settleLineage(ctx); err != nil {
		return d, fmt.Errorf("read the store's lineage: %w", err)
	}
	d.Zone = zoneOf(l.core.Calendar.Zone)
	now := l.core.Clock.Now()
	expiries := map[stream.Retention]int64{
		stream.KeepAsRecords: now.Add(-l.core.Settings.RecordTTL()).UnixMilli(),
		stream.KeepAsMetrics: now.Add(-l.core.Settings.MetricsTTL()).UnixMilli(),
	}
	// The lineage travels first: an import that is cut short must be known as a relative when it resumes.
	d.Tables = []Table{{Name: l.lineage.Name}}
	for _, t := range l.core.Streams.Tables() {
		table := Table{Name: t.Name, Records: t.Kind == storage.Records}
		if l.core.Settings.EnableDataKeeperExecutor {
			table.Expiry = expiries[t.Retention]
		}
		for _, column := range t.Columns {
			table.Columns = append(table.Columns, column.Name)
		}
		if t != l.lineage {
			d.Tables = append(d.Tables, table)
		}
	}
	return d, nil
}

func (l *Local) settleLineage(ctx context.Context) (names []string, err error) {
	rows, err := storage.Collect(l.core.Backend.Scan(ctx, l.lineage.Model, storage.Query{}))
	for _, row := range rows {
		names = append(names, row.Key)
	}
	if err != nil || len(names) > 0 {
		return names, err
	}
	name := rand.Text()
	return []string{name}, l.core.Backend.Update(ctx, l.lineage.Model, []storage.ID{{Key: name}}, func(int, *storage.Row) (*storage.Row, error) {
		return &storage.Row{}, nil
	})
}

func (l *Local) table(name string) (*stream.Table, error) {
	tables := l.core.Streams.Tables()
	if i := slices.IndexFunc(tables, func(t *stream.Table) bool { return t.Name == name }); i >= 0 {
		return tables[i], l.core.Installed()
	}
	return nil, fmt.Errorf("the store has no table %q", name)
}

// Pieces implements Store. Records of one millisecond stay together, which lets Load count equal ones.
func (l *Local) Pieces(ctx context.Context, name string, from int64) iter.Seq2[Piece, error] {
	return func(yield func(Piece, error) bool) {
		table, err := l.table(name)
		if err != nil {
			yield(Piece{}, err)
			return
		}
		var q storage.Query
		if table.Kind != storage.Entities { // whose times change, and so cannot mark a place
			q = storage.Query{From: from, Order: &storage.Order{}}
		}
		b, size := batch{Table: name, Columns: table.Columns}, 0
		cut := func(next int64, final bool) bool {
			piece, err := b.piece()
			piece.Next, piece.Final, b.Rows, size = next, final, b.Rows[:0], 0
			return yield(piece, err) && err == nil
		}
		for row, err := range l.core.Backend.Scan(ctx, table.Model, q) {
			if err != nil {
				yield(Piece{}, fmt.Errorf("read %s: %w", name, err))
				return
			}
			more := true
			if size >= l.PieceSize && q.Order != nil && row.Time > b.Rows[len(b.Rows)-1].Time {
				more = cut(row.Time, false)
			} else if size >= 2*l.PieceSize && table.Kind != storage.Records {
				more = cut(0, false)
			}
			if !more {
				return
			}
			b.Rows, size = append(b.Rows, row), size+rowSize(row)
		}
		cut(0, true)
	}
}
