package storagetest

import (
	"fmt"
	"math/rand/v2"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/storage"
	"github.com/windhover-apm/windhover/storage/memory"
)

// testRandom does the same seeded writes and queries on the backend and on the reference.
func testRandom(f fixture) {
	reference := fixture{T: f.T, backend: memory.New(), seq: new(uint64)}.with(f.model)
	r := random{rand.New(rand.NewPCG(1, uint64(f.model.Kind)))}
	for step := range 40 {
		rows := r.rows([]int{1, 5, 40, 900}[r.IntN(4)], f.model.Kind)
		deleted := idsOf(r.rows(20, f.model.Kind)...)
		for _, each := range []fixture{f, reference} {
			each.put(rows...)
			if f.model.Kind != storage.Records {
				require.NoError(f, each.backend.Delete(f.Context(), f.model, deleted))
			}
		}
		for range 8 {
			q := r.query(f.model.Kind)
			all, message := reference.scan(q), fmt.Sprintf("step %d, query %+v, order %+v", step, q, q.Order)
			want := all
			if r.IntN(3) > 0 {
				q.Limit = 1 + r.IntN(100)
				want = all[:min(q.Limit, len(all))]
			}
			got := f.scan(q)
			require.Len(f, got, len(want), message)
			if q.Order != nil {
				require.Equal(f, f.sortValues(q.Order, want), f.sortValues(q.Order, got), message)
			}
			unseen := map[string]int{}
			for _, row := range describe(all...) {
				unseen[row]++
			}
			for _, row := range describe(got...) {
				require.Positive(f, unseen[row], "%s: unexpected row %s", message, row)
				unseen[row]--
			}
		}
	}
}

type random struct{ *rand.Rand }

func (r random) time() int64     { return epoch + r.Int64N(24)*day/8 }
func (r random) key() string     { return fmt.Sprint("k", r.IntN(1500)) }
func (r random) service() string { return fmt.Sprint("s", r.IntN(1+r.IntN(8))) }

func (r random) rows(n int, kind storage.Kind) []storage.Row {
	var rows []storage.Row
	seen := map[string]bool{}
	for range n {
		row := storage.Row{
			Time: r.time(), Key: r.key(),
			Values: []storage.Value{{Text: r.service()}, {Text: r.key()}, {Int: r.Int64N(200) - 50}, {Int: r.Int64N(10) / 9}},
			Body:   fmt.Appendf(nil, "common=%d rare=%d", r.IntN(3), r.IntN(1000)),
		}
		if kind == storage.Records || !seen[row.Key] {
			rows, seen[row.Key] = append(rows, row), true
		}
	}
	return rows
}

func (r random) query(kind storage.Kind) (q storage.Query) {
	sometimes := func(oneIn int, do func()) {
		if r.IntN(oneIn) == 0 {
			do()
		}
	}
	sometimes(2, func() { q.From = r.time() })
	sometimes(2, func() { q.To = max(q.From, epoch) + r.Int64N(12)*day/8 })
	sometimes(8, func() { q.Key = r.key() })
	sometimes(2, func() { q.Where = append(q.Where, storage.TextIs("service", r.service())) })
	sometimes(12, func() { q.Where = append(q.Where, storage.TextIs("id", r.key())) })
	sometimes(4, func() { q.Where = append(q.Where, storage.IntIs("status", storage.Equal, r.Int64N(2))) })
	sometimes(3, func() {
		q.Where = append(q.Where, storage.IntIs("latency", storage.Equal+storage.Op(r.IntN(3)), r.Int64N(200)-50))
	})
	if kind == storage.Records {
		sometimes(3, func() { q.Terms = append(q.Terms, storage.Term{Key: "common", Value: fmt.Sprint(r.IntN(3))}) })
		sometimes(6, func() { q.Terms = append(q.Terms, storage.Term{Key: "rare", Value: fmt.Sprint(r.IntN(1000))}) })
	} else {
		sometimes(3, func() { q.KeyPrefix = r.key()[:2] })
	}
	q.Order = append(everyOrder(), nil)[r.IntN(5)]
	return q
}
