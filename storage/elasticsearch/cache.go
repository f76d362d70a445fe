package elasticsearch

import "sync"

// generationBytes is half of the cache's memory.
const generationBytes = 24 << 20

// cache holds the documents that this node wrote last, which spares reading them before the next write.
// When the young generation is full, the old one is forgotten.
type cache struct {
	mu         sync.Mutex
	young, old map[address]stored
	youngBytes int
}

func (s stored) size() int { return cap(s.Rows) + cap(s.Bodies) + 256 }

func (c *cache) take(at address) (stored, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if s, ok := c.young[at]; ok {
		c.youngBytes -= s.size()
		delete(c.young, at)
		return s, true
	}
	s, ok := c.old[at]
	delete(c.old, at)
	return s, ok
}

func (c *cache) put(at address, s stored) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.young == nil || c.youngBytes >= generationBytes {
		c.young, c.old, c.youngBytes = map[address]stored{}, c.young, 0
	}
	c.young[at] = s
	c.youngBytes += s.size()
}
