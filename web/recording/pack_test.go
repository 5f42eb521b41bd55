package recording_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/locklab-dev/locklab/web/recording"
)

// unpack does what unpack.js does.
func unpack(p recording.Packed, base string) string {
	var numbers []int
	value, shift := 0, 0
	for _, letter := range p.Copies {
		digit := strings.IndexRune("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", letter)
		value, shift = value|digit&31<<shift, shift+5
		if digit < 32 {
			numbers = append(numbers, value>>1*(1-2*(value&1)))
			value, shift = 0, 0
		}
	}
	text, fresh, distance := []byte(base), p.Fresh, 0
	for i := 0; i < len(numbers); i += 3 {
		text, fresh, distance = append(text, fresh[:numbers[i]]...), fresh[numbers[i]:], distance+numbers[i+1]
		for range numbers[i+2] {
			text = append(text, text[len(text)-distance])
		}
	}
	return string(text[len(base):]) + fresh
}

func TestAnyTextUnpacksAsItWas(t *testing.T) {
	// 锁, 键 and 销 begin with the same byte, and 锁 and 老 end with the same.
	pieces := rapid.SliceOfN(rapid.SampledFrom([]string{`<text x="`, `" fill="var(--ink)">`, "1", "25", "锁", "键", "销", "老", "🔒", "\x1e", "aaaaaaaaaaaa"}), 0, 300)
	rapid.Check(t, func(t *rapid.T) {
		base, text := strings.Join(pieces.Draw(t, "base"), ""), strings.Join(pieces.Draw(t, "text"), "")
		p := recording.Pack([]byte(base), []byte(text))
		if got := unpack(p, base); got != text || !utf8.ValidString(p.Fresh) {
			t.Fatalf("%+v unpacks as %q", p, got)
		}
	})
}
