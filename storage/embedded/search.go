package embedded

import (
	"context"
	"fmt"
	"math"

	"github.com/windhover-apm/windhover/storage"
	"github.com/windhover-apm/windhover/storage/embedded/internal/recordfile"
)

// Rows are fetched in rounds that grow, so that a short scan reads little and a long one decodes each page seldom.
const (
	firstRoundRows = 64
	maxRoundRows   = 4096
)

// search is a best-first scan. Files and blocks wait in a queue, ranked by the best row that
// their ranges allow, and are opened only while one of them could beat the best row found so far.
type search struct {
	*selector
	parts queue[*part]
	hits  queue[hit]
	// left is how many rows may still be asked for, and no row ranked after cutoff is among them.
	left   int
	cutoff rank
}

// part is a file, or with a block, that block of it.
type part struct {
	file   *file
	block  recordfile.Block
	number int64 // rises with the block's place in the file
}

// hit is a selected row that has not been fetched.
type hit struct {
	part *part
	row  int
}

func (s *recordStore) search(ctx context.Context, b binding, filter *storage.Filter, files []*file, yield func(entry) bool) error {
	buffers, _ := s.buffers.Get().(*pages)
	defer s.buffers.Put(buffers)
	buffers.reset(recordfile.Fields(b.schema.Columns))
	q := &search{selector: newSelector(b, filter, buffers), left: math.MaxInt, cutoff: rank{math.MaxInt64, math.MaxInt64, math.MaxInt64}}
	if filter.Limit > 0 {
		q.left = filter.Limit
	}
	for _, f := range files {
		q.consider(&part{file: f}, f.Ranges.Range)
	}
	for round := firstRoundRows; ; round = min(4*round, maxRoundRows) {
		hits, err := q.next(ctx, min(round, q.left))
		if err != nil || len(hits) == 0 {
			return err
		}
		entries, err := q.fetch(hits)
		if err != nil {
			return err
		}
		for _, e := range entries {
			if !yield(e) {
				return nil
			}
		}
	}
}

// next returns the next n hits, or all that are left.
func (q *search) next(ctx context.Context, n int) ([]hit, error) {
	var hits []hit
	for len(hits) < n && len(q.parts)+len(q.hits) > 0 {
		if len(q.hits) > 0 && (len(q.parts) == 0 || q.hits[0].rank.compare(&q.parts[0].rank) < 0) {
			hits = append(hits, q.hits.take())
			q.left--
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p, open := q.parts.take(), q.openBlock
		if p.block == nil {
			open = q.openFile
		}
		if err := open(p); err != nil {
			return nil, p.failed(err)
		}
	}
	return hits, nil
}

func (p *part) failed(err error) error { return fmt.Errorf("read %s: %w", p.file.path, err) }

// consider queues a part, unless its ranges rule it out.
func (q *search) consider(p *part, rangeOf func(field int) recordfile.Range) {
	if !q.mayMatch(rangeOf) {
		return
	}
	if q.Order == nil {
		q.parts.add(rank{int64(p.file.Number), p.number, -1}, p)
	} else {
		q.parts.add(rank{q.best(rangeOf(q.orderField)), q.best(rangeOf(recordfile.TimeField)), -1}, p)
	}
}

func (q *search) openFile(p *part) error {
	blocks, err := q.pages.reader.Blocks(p.file.content(), q.hashes(p.file))
	for i, block := range blocks {
		q.consider(&part{file: p.file, block: block, number: int64(i)}, block.Range)
	}
	return err
}

func (q *search) openBlock(p *part) error {
	rows, err := q.selectRows(p, func(row int) bool {
		r := q.rankOf(p, row)
		return r.compare(&q.cutoff) < 0
	})
	if err != nil {
		return err
	}
	for _, row := range rows {
		q.hits.add(q.rankOf(p, row), hit{p, row})
	}
	if len(q.hits)/2 > q.left {
		q.cutoff = q.hits.keep(q.left)
	}
	return nil
}

// rankOf ranks a row of the block whose pages are loaded. With no order asked for, rows come as they are stored.
func (q *search) rankOf(p *part, row int) rank {
	if q.Order == nil {
		return rank{int64(p.file.Number), p.number, int64(row)}
	}
	return rank{
		q.directed(q.pages.of(q.orderField).Int(row)),
		q.directed(q.pages.of(recordfile.TimeField).Int(row)),
		q.pages.of(recordfile.SeqField).Int(row),
		p.number<<32 | int64(row),
	}
}

// directed maps a value to one that is less the earlier it comes in the query's order.
func (q *search) directed(n int64) int64 {
	if q.Order.Descending {
		return ^n
	}
	return n
}

func (q *search) best(r recordfile.Range) int64 { return min(q.directed(r[0]), q.directed(r[1])) }
