package elasticsearch

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/storage"
)

func sampleBlock() (*storage.Model, []entry) {
	m := &storage.Model{Columns: []storage.Column{{Name: "name", Type: storage.Text}, {Name: "n", Type: storage.Int}}}
	row := func(time int64, text string, n int64) storage.Row {
		return storage.Row{Time: time, Key: text, Values: []storage.Value{{Text: text}, {Int: n}}, Body: []byte(text)}
	}
	return m, []entry{
		{storage.Record{Row: row(math.MaxInt64, "购物车\x00", math.MinInt64), Seq: math.MaxUint64}, math.MaxUint64},
		{storage.Record{Row: row(0, "", 0)}, 0},
		{storage.Record{Row: row(1, "last", math.MaxInt64), Seq: 2}, 3},
	}
}

func TestBlockRoundTrip(t *testing.T) {
	m, entries := sampleBlock()
	b := pack(m, entries)
	got, err := b.unpack(m)
	require.NoError(t, err)
	require.Equal(t, entries, got)

	for i := range entries {
		entries[i].Body = nil
	}
	got, err = block{Rows: b.Rows}.unpack(m)
	require.NoError(t, err)
	require.Equal(t, entries, got)
}

func TestBlockFindsColumnsByName(t *testing.T) {
	m, entries := sampleBlock()
	later := &storage.Model{Columns: []storage.Column{{Name: "n", Type: storage.Int}, {Name: "added", Type: storage.Text}}}
	got, err := pack(m, entries).unpack(later)
	require.NoError(t, err)
	require.Equal(t, []storage.Value{{Int: math.MinInt64}, {}}, got[0].Values)
}

func TestDamagedBlockIsAnError(t *testing.T) {
	m, entries := sampleBlock()
	whole := pack(m, entries)
	rows, err := decompressor().DecodeAll(whole.Rows, nil)
	require.NoError(t, err)
	flipped := slices.Clone(whole.Bodies)
	flipped[len(flipped)/2] ^= 1
	damaged := []block{
		{compressor().EncodeAll(rows[:len(rows)-1], nil), whole.Bodies},
		{whole.Rows, compressor().EncodeAll([]byte("short"), nil)},
		{whole.Rows, flipped},
	}
	for n := range whole.Rows {
		damaged = append(damaged, block{whole.Rows[:n], whole.Bodies})
	}
	for n := range whole.Bodies {
		damaged = append(damaged, block{whole.Rows, whole.Bodies[:n]})
	}
	for i, b := range damaged {
		_, err := b.unpack(m)
		require.ErrorIs(t, err, errDamaged, i)
	}
}

// The input is compressed here, since zstd's checksum would stop nearly all of it.
func FuzzBlock(f *testing.F) {
	m, entries := sampleBlock()
	rows, err := decompressor().DecodeAll(pack(m, entries).Rows, nil)
	require.NoError(f, err)
	f.Add(rows, make([]byte, 14))
	f.Fuzz(func(t *testing.T, rows, bodies []byte) {
		first, err := block{compressor().EncodeAll(rows, nil), compressor().EncodeAll(bodies, nil)}.unpack(m)
		if err != nil {
			require.ErrorIs(t, err, errDamaged)
			return
		}
		second, err := pack(m, first).unpack(m)
		require.NoError(t, err)
		require.Len(t, second, len(first))
		for i, want := range first {
			got := second[i]
			require.Equal(t,
				[]any{want.origin, want.Seq, want.Time, want.Key, want.Values[0].Text, want.Values[1].Int, string(want.Body)},
				[]any{got.origin, got.Seq, got.Time, got.Key, got.Values[0].Text, got.Values[1].Int, string(got.Body)})
		}
	})
}
