// Package io has what it takes to read from crypto/rand.
package io

import "errors"

var (
	EOF              = errors.New("EOF")
	ErrUnexpectedEOF = errors.New("unexpected EOF")
)

type Reader interface {
	Read(p []byte) (n int, err error)
}

func ReadFull(r Reader, buf []byte) (n int, err error) {
	for n < len(buf) {
		count, err := r.Read(buf[n:])
		switch n += count; {
		case err == nil, n == len(buf):
		case err == EOF && n > 0:
			return n, ErrUnexpectedEOF
		default:
			return n, err
		}
	}
	return n, nil
}
