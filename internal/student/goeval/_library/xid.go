// Package xid gives ids that are unique, and in no order.
package xid

import (
	"crypto/rand"
	"encoding/hex"
)

type ID [12]byte

func New() (id ID) {
	rand.Read(id[:])
	return id
}

func (id ID) String() string { return hex.EncodeToString(id[:10]) }
