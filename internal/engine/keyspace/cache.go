package keyspace

import (
	"context"
	"encoding/binary"
	"math"
	"sync"
)

// defaultCacheBytes is the size of a cache that is not part of a server's budget.
const defaultCacheBytes = 32 << 20

// Cache remembers what Redis answered. A waiter retries thousands of times
// while only a TTL differs, so a command that cannot read TTLs is remembered
// once for all of them. It is safe for concurrent use.
type Cache struct {
	redis Redis
	// A cache that reaches maxBytes is emptied, which keeps hits free of
	// bookkeeping. What is in use is small, and soon comes back.
	maxBytes int
	exact    bool // every command is sent with its true TTLs

	mu      sync.RWMutex
	effects map[string]*effect
	bytes   int
}

// NewCache puts an empty cache in front of r.
func NewCache(r Redis) *Cache { return NewCacheOfSize(r, defaultCacheBytes) }

// NewCacheOfSize is NewCache with a limit of about so many bytes.
func NewCacheOfSize(r Redis, maxBytes int) *Cache {
	return &Cache{redis: r, maxBytes: maxBytes, effects: map[string]*effect{}}
}

// NewExactCache is NewCacheOfSize for a cache that infers nothing: it answers only
// what Redis has been asked with the very same keys and TTLs.
func NewExactCache(r Redis, maxBytes int) *Cache {
	c := NewCacheOfSize(r, maxBytes)
	c.exact = true
	return c
}

// dependsOnTTLs stands in for the effect of a command that reads TTLs, so that
// a script's text is searched once and not on every hit.
var dependsOnTTLs = new(effect)

// Apply gives what Redis would, and asks it only the first time.
func (c *Cache) Apply(ctx context.Context, keys Keys, command []string) (Result, error) {
	row, err := Lookup(command)
	if err != nil {
		return Result{}, err
	}
	positions := row.keys(command)
	var scratch [1024]byte // keeps most cache keys off the heap
	cacheKey := appendCacheKey(scratch[:0], keys, command, positions)
	known := c.lookUp(cacheKey)
	if known == nil && (c.exact || row.readsTTL != nil && row.readsTTL(command)) {
		known = dependsOnTTLs
		c.remember(cacheKey, known)
	}
	exactTTLs := known == dependsOnTTLs
	if exactTTLs {
		cacheKey = appendTTLs(cacheKey, keys, command, positions)
		known = c.lookUp(cacheKey)
	}
	if known == nil {
		if known, err = c.observe(ctx, keys, row, command, exactTTLs); err != nil {
			return Result{}, err
		}
		c.remember(cacheKey, known)
	}
	return known.applyTo(keys), nil
}

func (c *Cache) lookUp(cacheKey []byte) *effect {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.effects[string(cacheKey)]
}

func (c *Cache) remember(cacheKey []byte, e *effect) {
	size := len(cacheKey) + e.size()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bytes+size > c.maxBytes {
		clear(c.effects)
		c.bytes = 0
	}
	c.effects[string(cacheKey)] = e
	c.bytes += size
}

// appendCacheKey encodes the command and, of each key that it names, the
// contents and whether it expires. Lengths keep different cache keys apart.
func appendCacheKey(b []byte, keys Keys, command []string, positions keyPositions) []byte {
	const missing, lasting, expiring = 0, 1, 2

	b = binary.AppendUvarint(b, uint64(len(command)))
	for _, word := range command {
		b = appendString(b, word)
	}
	for i := positions.first; i < positions.end; i += positions.step {
		key, found := keys.Get(command[i])
		switch {
		case !found:
			b = append(b, missing)
			continue
		case key.expires():
			b = append(b, expiring)
		default:
			b = append(b, lasting)
		}
		b = appendContents(b, &key)
	}
	return b
}

func appendContents(b []byte, key *Key) []byte {
	b = appendString(b, key.Value)
	b = binary.AppendUvarint(b, uint64(len(key.Fields)))
	for _, field := range key.Fields {
		b = appendString(appendString(b, field.Name), field.Value)
	}
	b = binary.AppendUvarint(b, uint64(len(key.Items)))
	for _, item := range key.Items {
		b = appendString(b, item)
	}
	b = binary.AppendUvarint(b, uint64(len(key.Members)))
	for _, member := range key.Members {
		b = binary.AppendUvarint(appendString(b, member.Name), math.Float64bits(member.Score))
	}
	return b
}

func appendTTLs(b []byte, keys Keys, command []string, positions keyPositions) []byte {
	b = append(b, 0) // differs from the cache key without TTLs even when there are no keys
	for i := positions.first; i < positions.end; i += positions.step {
		key, _ := keys.Get(command[i])
		b = binary.AppendVarint(b, int64(key.TTL))
	}
	return b
}

func appendString(b []byte, s string) []byte {
	return append(binary.AppendUvarint(b, uint64(len(s))), s...)
}
