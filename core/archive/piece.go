package archive

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/windhover-apm/windhover/storage"
)

// maxUnpacked is above any piece that an export writes, and bounds what a damaged one can cost.
const maxUnpacked = 1 << 30

// Piece is some rows of one table, as one file of an archive holds them.
type Piece struct {
	Data []byte
	Rows int
	// Oldest is the least time of the rows.
	Oldest int64
	// Next, unless 0, says that this and the earlier pieces hold all rows before that time, and no others.
	Next int64
	// Final marks the end of the table.
	Final bool
}

// batch is the content of a piece.
type batch struct {
	Table   string
	Columns []storage.Column
	Rows    []storage.Row
}

func (b batch) piece() (Piece, error) {
	if len(b.Rows) == 0 {
		return Piece{}, nil
	}
	var data bytes.Buffer
	w, err := zstd.NewWriter(&data, zstd.WithEncoderConcurrency(1), zstd.WithEncoderLevel(zstd.SpeedFastest))
	if err != nil {
		return Piece{}, err
	}
	err = errors.Join(gob.NewEncoder(w).Encode(b), w.Close())
	oldest, _ := b.span()
	return Piece{Data: data.Bytes(), Rows: len(b.Rows), Oldest: oldest}, err
}

func decodeBatch(data []byte) (b batch, err error) {
	r, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxUnpacked))
	if err != nil {
		return b, err
	}
	defer r.Close()
	if data, err = r.DecodeAll(data, nil); err == nil {
		err = gob.NewDecoder(bytes.NewReader(data)).Decode(&b)
	}
	if err != nil {
		return b, fmt.Errorf("this is not a piece of an archive: %w", err)
	}
	if len(b.Rows) == 0 || slices.ContainsFunc(b.Rows, func(row storage.Row) bool { return len(row.Values) != len(b.Columns) }) {
		return b, errors.New("the piece has no rows, or rows that do not fit its columns")
	}
	return b, nil
}

// span gives the least and the greatest time of at least one row.
func (b batch) span() (least, most int64) {
	least, most = b.Rows[0].Time, b.Rows[0].Time
	for _, row := range b.Rows {
		least, most = min(least, row.Time), max(most, row.Time)
	}
	return least, most
}

// fit gives the rows the model's columns. One that is newer than the archive reads as zero.
func (b batch) fit(m *storage.Model) error {
	if slices.Equal(b.Columns, m.Columns) {
		return nil
	}
	for i := range b.Rows {
		values := make([]storage.Value, len(m.Columns))
		for j, column := range b.Columns {
			at := m.Column(column.Name)
			if at < 0 || m.Columns[at].Type != column.Type {
				return fmt.Errorf("table %s has no column like the archive's %s", m.Name, column.Name)
			}
			values[at] = b.Rows[i].Values[j]
		}
		b.Rows[i].Values = values
	}
	return nil
}

// rowSize is about what a row takes in memory.
func rowSize(row storage.Row) int {
	size := 80 + len(row.Key) + len(row.Body)
	for _, value := range row.Values {
		size += 24 + len(value.Text)
	}
	return size
}
