package strings

func ReplaceAll(s, old, new string) string { return Replace(s, old, new, -1) }

type Builder struct {
	bytes []byte
	home  *Builder // where it was first written to
}

func (b *Builder) checkHome() {
	if b.home != nil && b.home != b {
		panic("strings: illegal use of non-zero Builder copied by value")
	}
	b.home = b
}

func (b *Builder) String() string { return string(b.bytes) }
func (b *Builder) Len() int       { return len(b.bytes) }
func (b *Builder) Reset()         { *b = Builder{} }

// Grow only saves time, so it need make no room.
func (b *Builder) Grow(n int) {
	if b.checkHome(); n < 0 {
		panic("strings.Builder.Grow: negative count")
	}
}

func (b *Builder) WriteString(s string) (int, error) {
	b.checkHome()
	b.bytes = append(b.bytes, s...)
	return len(s), nil
}

func (b *Builder) Write(p []byte) (int, error)   { return b.WriteString(string(p)) }
func (b *Builder) WriteRune(r rune) (int, error) { return b.WriteString(string(r)) }

func (b *Builder) WriteByte(c byte) error {
	b.checkHome()
	b.bytes = append(b.bytes, c)
	return nil
}
