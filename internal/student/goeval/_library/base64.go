package base64

type Encoding struct{ forURL, padded bool }

var (
	StdEncoding    = &Encoding{false, true}
	URLEncoding    = &Encoding{true, true}
	RawStdEncoding = &Encoding{false, false}
	RawURLEncoding = &Encoding{true, false}
)

func (enc *Encoding) EncodeToString(src []byte) string { return encode(src, enc.forURL, enc.padded) }
