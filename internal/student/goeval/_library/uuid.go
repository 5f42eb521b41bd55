package uuid

import (
	"crypto/rand"
	"encoding/hex"
)

type UUID [16]byte

var Nil UUID

func (id UUID) String() string {
	digits := hex.EncodeToString(id[:])
	return digits[:8] + "-" + digits[8:12] + "-" + digits[12:16] + "-" + digits[16:20] + "-" + digits[20:]
}

// ofVersion makes one that is random but for its version and variant.
func ofVersion(version byte) (id UUID) {
	rand.Read(id[:])
	id[6], id[8] = version<<4|id[6]&0x0f, 0x80|id[8]&0x3f
	return id
}

func New() UUID                { return ofVersion(4) }
func NewString() string        { return New().String() }
func NewRandom() (UUID, error) { return New(), nil }
func NewUUID() (UUID, error)   { return ofVersion(1), nil }

func Must(uuid UUID, err error) UUID {
	if err != nil {
		panic(err)
	}
	return uuid
}
