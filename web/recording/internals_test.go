package recording

// The tests start a server, which imports this package, so they cannot be inside it.

type (
	Indexed  = indexed
	Manifest = manifest
	Packed   = packed
	Place    = place
	Screen   = screen
)

var Pack, PlaceOf = pack, placeOf
