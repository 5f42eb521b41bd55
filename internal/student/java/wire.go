package java

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
)

// maxLength is more than any reply needs, and less than any four characters of text make.
const maxLength = 64 << 20

// errGarbled means that something else wrote to the pipe, as a launcher does that cannot start its JVM.
var errGarbled = errors.New("the JVM's output is not a reply")

// wire is the pipes to a JVM, whose Wire.java describes the format. After the
// first error it reads only zeros, so a caller checks once, at the end.
type wire struct {
	in  *bufio.Reader
	out *bufio.Writer
	err error
}

func (w *wire) putInt(numbers ...int) {
	for _, n := range numbers {
		_, _ = w.out.Write(binary.BigEndian.AppendUint32(w.out.AvailableBuffer(), uint32(n))) // flush reports it
	}
}

func (w *wire) putLong(n int64) { w.putInt(int(n>>32), int(int32(n))) }

func (w *wire) putBool(b bool) {
	n := 0
	if b {
		n = 1
	}
	w.putInt(n)
}

func (w *wire) putString(texts ...string) {
	for _, text := range texts {
		w.putInt(len(text))
		_, _ = w.out.WriteString(text) // flush reports it
	}
}

func writeList[T any](w *wire, items []T, put func(T)) {
	w.putInt(len(items))
	for _, item := range items {
		put(item)
	}
}

func (w *wire) putStrings(texts []string) {
	w.putInt(len(texts))
	w.putString(texts...)
}

func (w *wire) flush() { w.err = cmp.Or(w.err, w.out.Flush()) }

func (w *wire) int() int {
	if w.err != nil {
		return 0
	}
	var bytes []byte
	if bytes, w.err = w.in.Peek(4); w.err != nil {
		return 0
	}
	_, _ = w.in.Discard(4) // they are in the buffer
	return int(int32(binary.BigEndian.Uint32(bytes)))
}

func (w *wire) long() int64 { return int64(w.int())<<32 | int64(uint32(w.int())) }

func (w *wire) bool() bool { return w.int() != 0 }

// length reads the length of a string or a list.
func (w *wire) length() int {
	n := w.int()
	if n < 0 || n > maxLength {
		w.err = errGarbled
		return 0
	}
	return n
}

func (w *wire) bytes() []byte {
	bytes := make([]byte, w.length())
	if w.err == nil {
		_, w.err = io.ReadFull(w.in, bytes)
	}
	return bytes
}

func (w *wire) string() string { return string(w.bytes()) }
