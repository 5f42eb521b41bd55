package classroom

// For the test of the stored form.
var (
	Decode = decode
	Kinds  = kinds
)
