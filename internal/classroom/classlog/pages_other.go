//go:build !linux

package classlog

import "go.etcd.io/bbolt"

// releasePages leaves it to the system to take mapped pages back when it needs the room.
func releasePages(*bbolt.Tx) {}
