package embedded

import (
	"github.com/windhover-apm/windhover/storage"
	"github.com/windhover-apm/windhover/storage/embedded/internal/recordfile"
)

// pages holds, for each field, the page that a search read last.
type pages struct {
	reader recordfile.Reader
	fields []storage.Column
	loaded []loadedPage
}

type loadedPage struct {
	recordfile.Page
	from *part
}

// reset readies the buffers for a search.
func (p *pages) reset(fields []storage.Column) {
	p.fields = fields
	p.loaded = append(p.loaded, make([]loadedPage, max(0, len(fields)-len(p.loaded)))...)
}

// load reads those of the block's fields that are not at hand.
func (p *pages) load(block *part, fields ...int) error {
	for _, field := range fields {
		page := &p.loaded[field]
		if page.from == block {
			continue
		}
		page.from = nil
		if err := p.reader.ReadPage(&page.Page, block.file.content(), block.block, field, p.fields[field].Type); err != nil {
			return err
		}
		page.from = block
	}
	return nil
}

func (p *pages) of(field int) *recordfile.Page { return &p.loaded[field].Page }
