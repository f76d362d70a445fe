package embedded

import (
	"maps"
	"slices"

	"github.com/windhover-apm/windhover/storage"
	"github.com/windhover-apm/windhover/storage/embedded/internal/recordfile"
)

// maxFileWeight is where a batch is cut into several files.
const maxFileWeight = 32 << 20

// entry is a record on its way into or out of a file.
type entry struct {
	row *storage.Row
	// seq is the number of the file that first held the row. Merges keep it, and the
	// order of the rows that share it, so the two break ties the same way ever after.
	seq int64
}

func weight(row *storage.Row) int {
	total := 128 + len(row.Key) + len(row.Body)
	for _, v := range row.Values {
		total += len(v.Text)
	}
	return total
}

// splitIntoFiles groups records by partition, and keeps the groups to a size.
func splitIntoFiles(records []storage.Record) [][]entry {
	type filling struct{ file, weight int }
	var files [][]entry
	open := map[int64]*filling{}
	for i := range records {
		row := &records[i].Row
		f := open[row.Time/partitionMillis]
		if f == nil || f.weight >= maxFileWeight {
			f = &filling{file: len(files)}
			open[row.Time/partitionMillis], files = f, append(files, nil)
		}
		f.weight += weight(row)
		files[f.file] = append(files[f.file], entry{row: row})
	}
	return files
}

// clustered is entries in the order of a file. It implements recordfile.Source.
type clustered struct {
	binding
	entries []entry
	leading int // the slot of the first ClusterBy column, or -1
}

// cluster sorts entries by the model's ClusterBy, stably. It sorts the groups rather than the rows, which are many more.
func cluster(b binding, entries []entry) *clustered {
	var slots []int
	for _, name := range b.schema.ClusterBy {
		slots = append(slots, b.schema.Column(name))
	}
	if len(slots) == 0 {
		return &clustered{binding: b, entries: entries, leading: -1}
	}
	type group struct{ size, next int }
	groups, groupOf := map[string]*group{}, make([]*group, len(entries))
	var key []byte
	for i, e := range entries {
		key = key[:0]
		for _, slot := range slots {
			key = append(append(key, b.value(e.row, slot).Text...), 0)
		}
		g := groups[string(key)]
		if g == nil {
			g = new(group)
			groups[string(key)] = g
		}
		g.size++
		groupOf[i] = g
	}
	start := 0
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		g := groups[key]
		g.next, start = start, start+g.size
	}
	sorted := make([]entry, len(entries))
	for i, g := range groupOf {
		sorted[g.next] = entries[i]
		g.next++
	}
	return &clustered{binding: b, entries: sorted, leading: slots[0]}
}

func (c *clustered) Len() int { return len(c.entries) }

func (c *clustered) Int(i, field int) int64 {
	switch e := c.entries[i]; field {
	case recordfile.TimeField:
		return e.row.Time
	case recordfile.SeqField:
		return e.seq
	default:
		return c.value(e.row, field-recordfile.FirstColumn).Int
	}
}

func (c *clustered) Text(i, field int) []byte {
	switch row := c.entries[i].row; field {
	case recordfile.KeyField:
		return aliasBytes(row.Key)
	case recordfile.BodyField:
		return row.Body
	default:
		return aliasBytes(c.value(row, field-recordfile.FirstColumn).Text)
	}
}

func (c *clustered) StartsCluster(i int) bool {
	return c.leading >= 0 && c.value(c.entries[i].row, c.leading).Text != c.value(c.entries[i-1].row, c.leading).Text
}
