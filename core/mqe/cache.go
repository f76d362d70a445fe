package mqe

import (
	"strings"
	"sync"
)

// cacheBytes bounds the text in a cache. It is more than all of SkyWalking's dashboards have together.
const cacheBytes = 256 << 10

// cache keeps parsed expressions, as dashboards send the same ones again and again. When it is full it starts afresh.
type cache struct {
	mu     sync.Mutex
	byText map[string]*Expression
	bytes  int
}

func (c *cache) parse(text string) (*Expression, error) {
	c.mu.Lock()
	expression := c.byText[text]
	c.mu.Unlock()
	if expression != nil {
		return expression, nil
	}
	expression, err := Parse(text)
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byText == nil || c.bytes+len(text) > cacheBytes {
		c.byText, c.bytes = map[string]*Expression{}, 0
	}
	c.byText[strings.Clone(text)] = expression // the text may be a part of a large request
	c.bytes += len(text)
	return expression, nil
}
