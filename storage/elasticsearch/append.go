package elasticsearch

import (
	"context"

	"github.com/windhover-apm/windhover/storage"
)

// A block of records is small enough for a search to read dozens in a few milliseconds.
const (
	maxBlockRows  = 24
	maxBlockBytes = 64 << 10
)

// Append implements storage.Backend. A block is named by its records, so the same batch again adds nothing.
// One that is cut otherwise after a crash stores some records in two blocks, and Scan gives them once.
func (b *Backend) Append(ctx context.Context, m *storage.Model, origin uint64, records []storage.Record) error {
	if err := m.CheckRecords(records); err != nil {
		return err
	}
	if err := b.check(ctx, m); err != nil {
		return err
	}
	for blocks := cutIntoBlocks(m, origin, records); len(blocks) > 0; {
		writes := make([]*write, len(blocks))
		for i, entries := range blocks {
			seqs := make([]uint64, len(entries))
			for j := range entries {
				seqs[j] = entries[j].Seq
			}
			at := address{b.familyOf(m).indexAt(entries[0].Time), documentID(m.Name, origin, seqs)}
			source, _, err := encodeDocument(m, at.id, entries)
			if err != nil {
				return err
			}
			writes[i] = &write{address: at, source: source}
		}
		if err := b.bulk(ctx, writes, true); err != nil {
			return err
		}

		// A refused block is halved until the record at fault is alone.
		var halves [][]entry
		for i, entries := range blocks {
			if half := len(entries) / 2; writes[i].outcome == refused && half > 0 {
				halves = append(halves, entries[:half], entries[half:])
			} else if writes[i].outcome == refused {
				b.refused(m.Name, &writes[i].failure)
			}
		}
		blocks = halves
	}
	return nil
}

// cutIntoBlocks groups records by day and by the model's leading cluster column, and keeps their order.
func cutIntoBlocks(m *storage.Model, origin uint64, records []storage.Record) (blocks [][]entry) {
	type group struct {
		day     int64
		cluster string
	}
	type filling struct{ block, bytes int }
	leading := -1
	if len(m.ClusterBy) > 0 {
		leading = m.Column(m.ClusterBy[0])
	}
	open := map[group]*filling{}
	for _, r := range records {
		g := group{day: r.Time / dayMillis}
		if leading >= 0 {
			g.cluster = r.Values[leading].Text
		}
		f := open[g]
		if f == nil || len(blocks[f.block]) == maxBlockRows || f.bytes+len(r.Body) > maxBlockBytes {
			f = &filling{block: len(blocks)}
			open[g], blocks = f, append(blocks, nil)
		}
		blocks[f.block], f.bytes = append(blocks[f.block], entry{r, origin}), f.bytes+len(r.Body)
	}
	return blocks
}
