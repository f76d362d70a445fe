package embedded

import (
	"bytes"
	"slices"

	"github.com/windhover-apm/windhover/storage"
	"github.com/windhover-apm/windhover/storage/embedded/internal/recordfile"
)

// selector applies a filter to files, blocks and rows, reading as few pages as it can.
type selector struct {
	*storage.Filter
	binding    binding
	pages      *pages
	orderField int
	ints       []intTest
	texts      []textTest
	termHashes []recordfile.Hash

	rows    []int
	lookUps []recordfile.Hash
}

type intTest struct {
	field    int
	overlaps func(least, most int64) bool
}

type textTest struct {
	field int
	text  []byte
	hash  recordfile.Hash
}

func newSelector(b binding, filter *storage.Filter, pages *pages) *selector {
	s := &selector{Filter: filter, binding: b, pages: pages, orderField: recordfile.TimeField}
	if filter.OrderColumn >= 0 {
		s.orderField = s.field(filter.OrderColumn)
	}
	addText := func(field int, text string) {
		s.texts = append(s.texts, textTest{field, []byte(text), recordfile.TextHash(field, []byte(text))})
	}
	s.ints = []intTest{{recordfile.TimeField, filter.Overlaps}}
	if filter.Key != "" {
		addText(recordfile.KeyField, filter.Key)
	}
	for _, c := range filter.Conditions {
		if c.Type == storage.Int {
			s.ints = append(s.ints, intTest{s.field(c.Position), c.Overlaps})
		} else {
			addText(s.field(c.Position), c.Value.Text)
		}
	}
	for _, term := range filter.Terms {
		s.termHashes = append(s.termHashes, recordfile.TermHash(term))
	}
	return s
}

// field returns the field of a file that holds the model's column at the position.
func (s *selector) field(position int) int { return recordfile.FirstColumn + s.binding.slots[position] }

func (s *selector) mayMatch(rangeOf func(field int) recordfile.Range) bool {
	for _, test := range s.ints {
		if r := rangeOf(test.field); !test.overlaps(r[0], r[1]) {
			return false
		}
	}
	return true
}

// hashes returns what a block of the file must have postings for, valid until the next call.
func (s *selector) hashes(f *file) []recordfile.Hash {
	s.lookUps = append(s.lookUps[:0], s.termHashes...)
	for _, test := range s.texts {
		// In a file older than the field every row has the empty text, and no posting says so.
		allMatch := test.field >= len(f.Ranges) && len(test.text) == 0
		if !s.pages.fields[test.field].Unique && !allMatch {
			s.lookUps = append(s.lookUps, test.hash)
		}
	}
	return s.lookUps
}

// selectRows returns the rows of a block that the filter selects and that are still wanted, valid until
// the next call. Cheap tests come first, since a page is read only while some row is left.
func (s *selector) selectRows(p *part, wanted func(row int) bool) ([]int, error) {
	err := s.pages.load(p, recordfile.TimeField, recordfile.SeqField, s.orderField)
	s.rows = s.rows[:0]
	for row := range s.pages.of(recordfile.TimeField).Len() {
		if wanted(row) {
			s.rows = append(s.rows, row)
		}
	}
	keep := func(field int, match func(page *recordfile.Page, row int) bool) {
		if err != nil || len(s.rows) == 0 {
			return
		}
		if err = s.pages.load(p, field); err == nil {
			s.rows = slices.DeleteFunc(s.rows, func(row int) bool { return !match(s.pages.of(field), row) })
		}
	}
	for _, test := range s.ints {
		keep(test.field, func(page *recordfile.Page, row int) bool { return test.overlaps(page.Int(row), page.Int(row)) })
	}
	for _, test := range s.texts {
		keep(test.field, func(page *recordfile.Page, row int) bool { return bytes.Equal(page.Text(row), test.text) })
	}
	if len(s.Terms) > 0 {
		keep(recordfile.BodyField, func(page *recordfile.Page, row int) bool { return s.HasTerms(page.Text(row)) })
	}
	return s.rows, err
}

// fetch reads the rows of the hits, visiting each block once.
func (s *selector) fetch(hits []hit) ([]entry, error) {
	fields := []int{recordfile.TimeField, recordfile.SeqField, recordfile.KeyField}
	if !s.SkipBody {
		fields = append(fields, recordfile.BodyField)
	}
	for position := range s.binding.Columns {
		fields = append(fields, s.field(position))
	}
	byPart := map[*part][]int{}
	for i, h := range hits {
		byPart[h.part] = append(byPart[h.part], i)
	}
	entries := make([]entry, len(hits))
	for p, indexes := range byPart {
		if err := s.pages.load(p, fields...); err != nil {
			return nil, p.failed(err)
		}
		for _, i := range indexes {
			entries[i] = s.entry(hits[i].row)
		}
	}
	return entries, nil
}

// entry copies a row out of the loaded pages.
func (s *selector) entry(i int) entry {
	row := &storage.Row{
		Time:   s.pages.of(recordfile.TimeField).Int(i),
		Key:    string(s.pages.of(recordfile.KeyField).Text(i)),
		Values: make([]storage.Value, len(s.binding.Columns)),
	}
	for position := range row.Values {
		page := s.pages.of(s.field(position))
		row.Values[position] = storage.Value{Int: page.Int(i), Text: string(page.Text(i))}
	}
	if !s.SkipBody {
		row.Body = bytes.Clone(s.pages.of(recordfile.BodyField).Text(i))
	}
	return entry{row: row, seq: s.pages.of(recordfile.SeqField).Int(i)}
}
