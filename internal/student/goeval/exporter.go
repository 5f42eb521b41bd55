package goeval

import (
	"context"
	"reflect"
	"slices"
	"time"
)

// exporter copies the arguments of one call.
type exporter struct {
	*thread
	bytes, longest int
	// sends is set by a context that has not ended, which only a command takes.
	sends bool
	// queues marks a pipeline's command, which is made and not sent.
	queues             bool
	spreads, spreading bool
	// connection is the client's own, if it has one. It goes with the context, so the client must come first.
	connection *connection
	commands   []*handle // that were queued, and are now being sent
}

// call makes the call that the arguments are for.
func (x *exporter) call(call func()) {
	// A search for one string in another can take the product of their lengths.
	x.spend(nativeFuel + x.bytes + x.longest*(x.bytes-x.longest)/(4*bytesPerFuel))
	if x.sends && x.bytes > maxCommand {
		x.stop(largeCommand)
	}
	if x.sends && !x.queues {
		x.wait(call)
	} else {
		call()
	}
}

func (x *exporter) count(bytes int) {
	x.longest = max(x.longest, bytes)
	if x.bytes += bytes; x.bytes > 4*maxString {
		x.stop(longString)
	}
}

// text counts a string. The states of a run keep every command that was sent, so
// a long word of one is stored once, and counts against the run.
func (x *exporter) text(s string) string {
	if x.count(len(s)); !x.sends || len(s) <= shortWord {
		return s
	}
	if _, known := x.run.words[s]; !known {
		if x.run.wordBytes += len(s); x.run.wordBytes > maxSent {
			x.stop(tooMuchSent)
		}
		x.run.words[s] = s
	}
	return x.run.words[s]
}

// value returns the value that some cells begin with.
func (x *exporter) value(typ reflect.Type, cells []cell) reflect.Value {
	v, c := reflect.New(typ).Elem(), cells[0]
	switch {
	case typ == contextType:
		v.Set(reflect.ValueOf(x.context(c)))
	case typ == timeType:
		v.Set(reflect.ValueOf(c.time()))
	case typ == pipelineType:
		v.Set(reflect.ValueOf(x.nodes[0].Pipeline())) // only to make the command, which the library keeps
	case typ == commandType:
		command := x.handleAt(c.box().cells[0])
		x.count(len(command.content))
		x.commands = append(x.commands, command)
		v.Set(reflect.ValueOf(command.real))
	case isOptions(typ):
		x.spreading = false
		for _, f := range v.Fields() {
			f.Set(x.value(f.Type(), cells))
			cells = cells[cellsOf(f.Type()):]
		}
	case typ.Kind() == reflect.Pointer && isOptions(typ.Elem()):
		return x.value(typ.Elem(), x.notNil(c).pointee(cellsOf(typ.Elem()))).Addr()
	case typ.Kind() == reflect.Pointer:
		h := x.handleAt(c)
		x.connection = h.connection
		v.Set(reflect.ValueOf(h.real))
	case typ.Kind() == reflect.Interface:
		if argument := x.argument(c, x.spreading); argument != nil {
			v.Set(reflect.ValueOf(argument))
		}
	case typ.Kind() == reflect.Slice:
		v.Grow(min(c.slice().len, maxString))
		size := cellsOf(typ.Elem())
		for element := range slices.Chunk(c.slice().cells(size), size) {
			x.count(1)
			v = reflect.Append(v, x.value(typ.Elem(), element))
		}
	case typ.Kind() == reflect.String:
		v.SetString(x.text(c.text()))
	default:
		v.Set(reflect.ValueOf(basic(typ.Kind(), c)).Convert(typ))
	}
	return v
}

func (c cell) time() time.Time {
	at, _ := c.ref.(time.Time)
	return at
}

// basic returns a bool, number or string as the Go value of its kind.
func basic(kind reflect.Kind, c cell) any {
	switch kind {
	case reflect.Bool:
		return c.n != 0
	case reflect.String:
		return c.text()
	case reflect.Float32:
		return float32(c.float())
	case reflect.Float64:
		return c.float()
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Uintptr:
		return uint64(c.n)
	default:
		return c.n
	}
}

// context returns one that go-redis will treat as it would the code's own.
func (x *exporter) context(c cell) context.Context {
	err := x.contextError(c)
	if err == nil && x.connection != nil {
		err = x.connection.ended
	}
	switch x.sends = err == nil || x.queues; {
	case err != nil:
		return endedContext{context.Background(), err}
	case x.connection != nil:
		return x.connection.Carry(context.Background())
	}
	return context.Background()
}

type endedContext struct {
	context.Context
	err error
}

func (c endedContext) Err() error { return c.err }

// argument returns a word of a command, or with spread a slice or map of words.
func (x *exporter) argument(c cell, spread bool) any {
	b := c.box()
	if b == nil {
		return nil
	}
	x.count(1)
	switch typ := b.typ; {
	case typ == x.program.known.duration:
		return time.Duration(b.cells[0].n)
	case typ == x.program.known.time:
		return b.cells[0].time()
	case typ.named: // go-redis goes by exact types, and would refuse it too
	case typ.kind == reflect.String:
		return x.text(b.cells[0].text())
	case typ.isBasic():
		return basic(typ.kind, b.cells[0])
	case typ.name == "[]uint8":
		return x.text(string(b.cells[0].slice().bytes()))
	case spread && (typ.name == "[]string" || typ.name == "[]interface {}"):
		return x.words(typ.elem, b.cells[0].slice().cells(1), nil)
	case spread && (typ.name == "map[string]string" || typ.name == "map[string]interface {}"):
		// go-redis would range over a real map, in a different order each time.
		var words []any
		for _, e := range b.cells[0].entries() {
			words = x.words(typ.elem, e.value, x.words(typ.key, e.key, words))
		}
		return words
	}
	x.stop(badArgument, b.typ.name)
	return nil
}

func (x *exporter) words(typ *rtype, cells []cell, words []any) []any {
	for _, c := range cells {
		if x.count(1); typ.kind == reflect.String {
			words = append(words, x.text(c.text()))
		} else {
			words = append(words, x.argument(c, false))
		}
	}
	return words
}
