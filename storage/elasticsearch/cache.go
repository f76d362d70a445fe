package elasticsearch

import "sync"

// generationBytes is half of a cache's memory.
const generationBytes = 16 << 20

// cache holds what was put last. When its young generation is full, the old one is forgotten.
type cache[K comparable, V any] struct {
	mu         sync.Mutex
	young, old map[K]sized[V]
	youngBytes int
}

type sized[V any] struct {
	value V
	bytes int
}

// take removes a value, which the caller puts back if it is still of use.
func (c *cache[K, V]) take(key K) (value V, bytes int, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	held, ok := c.young[key]
	if c.youngBytes -= held.bytes; !ok {
		held, ok = c.old[key]
	}
	delete(c.young, key)
	delete(c.old, key)
	return held.value, held.bytes, ok
}

func (c *cache[K, V]) put(key K, value V, bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.young == nil || c.youngBytes >= generationBytes {
		c.young, c.old, c.youngBytes = map[K]sized[V]{}, c.young, 0
	}
	c.youngBytes += bytes - c.young[key].bytes
	c.young[key] = sized[V]{value, bytes}
}
