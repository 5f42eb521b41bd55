package rand

import (
	"io"
	"math/big"

	"locklab/host"
)

var Reader io.Reader = reader{}

type reader struct{}

func (reader) Read(b []byte) (int, error) { return Read(b) }

func Read(b []byte) (n int, err error) {
	for i := range b {
		b[i] = byte(host.Draw())
	}
	return len(b), nil
}

func Text() string {
	var text [26]byte
	for i := range text {
		text[i] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[host.Draw()%32]
	}
	return string(text[:])
}

func Int(rand io.Reader, max *big.Int) (n *big.Int, err error) {
	return big.NewInt(int64(host.Draw() % uint64(max.Int64()))), nil
}
