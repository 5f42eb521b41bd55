package classlog

import (
	"syscall"

	"go.etcd.io/bbolt"
)

// releasePages is for code that goes through the whole file. bbolt maps the file, and each page
// that was read counts as this process's memory until it is released. It stays in the system's cache.
func releasePages(tx *bbolt.Tx) {
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, tx.DB().Info().Data, uintptr(tx.Size()), syscall.MADV_DONTNEED) // only advice
}
