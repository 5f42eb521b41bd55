package lock

import (
	"strconv"
	"strings"
)

// keys are what one name uses in Redis. All begin with the name, and
// share its cluster slot, as the keys of one script must.
type keys struct {
	lock    string // the name itself: the holder's claim
	counter string // the last fencing token
	line    string // the claims of waiting processes, in order
	turn    string // the claim that a free lock is kept for
	roll    string // the waiters who have polled during that turn
	channel string // where that claim is announced
}

func keysOf(name string) keys {
	return keys{
		lock:    name,
		counter: siblingKey(name, "token"),
		line:    siblingKey(name, "line"),
		turn:    siblingKey(name, "turn"),
		roll:    siblingKey(name, "roll"),
		channel: siblingKey(name, "wake"),
	}
}

// forClaim returns the KEYS of acquire.lua and release.lua.
func (k keys) forClaim(claim string) []string {
	return []string{
		k.lock, k.counter, k.line, k.turn, k.roll, k.receipt(claim),
	}
}

// receipt is the key that keeps the answer to a claim's release.
func (k keys) receipt(claim string) string {
	return siblingKey(k.lock, "receipt:"+claim)
}

// siblingKey makes a key in name's slot. Redis hashes what is in a key's
// first braces, or the whole key if they are missing or empty.
func siblingKey(name, role string) string {
	if !strings.ContainsAny(name, "{}") {
		return name + ":{" + name + "}:" + role
	}
	_, rest, _ := strings.Cut(name, "{")
	if tag, _, closed := strings.Cut(rest, "}"); closed && tag != "" {
		return name + ":{" + tag + "}:" + role
	}
	// Stray braces would spoil any tag that we added.
	return padToSlot(name+":"+role+":", crc16(0, name)%slots)
}

const slots = 16384

// padToSlot appends the first number that puts key in the slot.
func padToSlot(key string, slot uint16) string {
	start := crc16(0, key)
	for n := 0; ; n++ {
		if pad := strconv.Itoa(n); crc16(start, pad)%slots == slot {
			return key + pad
		}
	}
}

// crc16 continues the checksum that Redis Cluster uses (XMODEM).
func crc16(sum uint16, text string) uint16 {
	for i := range len(text) {
		x := sum>>8 ^ uint16(text[i])
		x ^= x >> 4
		sum = sum<<8 ^ x<<12 ^ x<<5 ^ x
	}
	return sum
}
