package profile

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/windhover-apm/windhover/storage"
)

// maxElements bounds the memory of an analysis, far above what a page can draw.
const maxElements = 1_000_000

// Period is a stretch of time with both ends included.
type Period struct{ Start, End int64 }

// Analyze merges the stacks of some segments, given by ID, into one tree for each outermost frame.
// A dump counts if it lies in one of its segment's periods. CPU samples have no times, and all count.
func (s *Store) Analyze(ctx context.Context, segments map[string][]Period) ([][]Element, error) {
	a := analysis{forest: newForest()}
	for _, id := range slices.Sorted(maps.Keys(segments)) {
		if id == "" {
			continue // As a key it would select every segment.
		}
		for row, err := range s.backend.Scan(ctx, s.stackModel, storage.Query{Key: id}) {
			if err == nil {
				err = a.add(&row, segments[id])
			}
			if err != nil {
				return nil, fmt.Errorf("analyse the stacks of segment %s: %w", id, err)
			}
		}
		a.endSegment()
	}
	return a.trees(), nil
}

type analysis struct {
	*forest

	// dumps are those of the current segment. They wait to be put in order without their frames.
	dumps []dump
	// number is that of the latest dump. It skips one wherever a run of consecutive dumps ends.
	number int
}

type dump struct {
	sequence, taken int64
	leaf            int
}

func (a *analysis) add(row *storage.Row, periods []Period) error {
	taken, hits := row.Values[takenColumn].Int, row.Values[hitsColumn].Int
	if hits == 0 && !slices.ContainsFunc(periods, func(p Period) bool { return p.Start <= taken && taken <= p.End }) {
		return nil
	}
	leaf, err := a.insert(row.Body)
	switch {
	case err != nil:
		return err
	case len(a.nodes) > maxElements:
		return fmt.Errorf("they have over %d distinct frames: ask for fewer segments or a shorter time", maxElements)
	case hits == 0:
		a.dumps = append(a.dumps, dump{row.Values[sequenceColumn].Int, taken, leaf})
	default:
		a.path(leaf, func(n *node) {
			n.count += hits
			n.duration += time.Duration(row.Values[microsColumn].Int) * time.Microsecond
		})
	}
	return nil
}

// endSegment gives the time between two consecutive dumps to the frames that are in both.
func (a *analysis) endSegment() {
	slices.SortFunc(a.dumps, func(x, y dump) int { return cmp.Or(cmp.Compare(x.sequence, y.sequence), cmp.Compare(x.taken, y.taken)) })
	dumps := slices.CompactFunc(a.dumps, func(x, y dump) bool { return x.sequence == y.sequence })
	for i, d := range dumps {
		var elapsed time.Duration
		if a.number++; i > 0 && dumps[i-1].sequence == d.sequence-1 {
			elapsed = time.Duration(max(d.taken-dumps[i-1].taken, 0)) * time.Millisecond
		} else {
			a.number++
		}
		a.path(d.leaf, func(n *node) {
			if n.lastDump == a.number-1 {
				n.duration += elapsed
			}
			n.count++
			n.lastDump = a.number
		})
	}
	a.dumps = a.dumps[:0]
}
