package goeval

import (
	"go/token"
	"go/types"
	"reflect"
	"regexp"
	"strings"
)

// rtype is what running code needs to know of a type. Identical types share one.
type rtype struct {
	id   int
	name string // as %T prints it
	// kind is UnsafePointer for a handle.
	kind       reflect.Kind
	named      bool
	comparable bool
	size       int // in cells
	length     int // of an array
	key, elem  *rtype
	fields     []field
	// methods has an interface's methods, or those of a type that is put in one.
	methods map[string]method

	hasMethods bool
}

type field struct {
	name   string
	typ    *rtype
	offset int
}

type method struct {
	signature *rtype
	fn        *function // nil in an interface, or if nothing calls it through one
}

var basicKinds = map[types.BasicKind]reflect.Kind{
	types.Bool: reflect.Bool, types.String: reflect.String,
	types.Int: reflect.Int, types.Int8: reflect.Int8, types.Int16: reflect.Int16,
	types.Int32: reflect.Int32, types.Int64: reflect.Int64,
	types.Uint: reflect.Uint, types.Uint8: reflect.Uint8, types.Uint16: reflect.Uint16,
	types.Uint32: reflect.Uint32, types.Uint64: reflect.Uint64, types.Uintptr: reflect.Uintptr,
	types.Float32: reflect.Float32, types.Float64: reflect.Float64,
	types.UnsafePointer: reflect.UnsafePointer, types.UntypedNil: reflect.UnsafePointer,
	types.Invalid: reflect.UnsafePointer, // the unused half of a range's key and value
}

func (t *rtype) signed() bool   { return reflect.Int <= t.kind && t.kind <= reflect.Int64 }
func (t *rtype) unsigned() bool { return reflect.Uint <= t.kind && t.kind <= reflect.Uintptr }
func (t *rtype) floating() bool { return t.kind == reflect.Float32 || t.kind == reflect.Float64 }

func (t *rtype) isBasic() bool {
	return t.kind == reflect.Bool || t.kind == reflect.String || t.signed() || t.unsigned() || t.floating()
}

// wrap cuts an integer to the type's width, as overflow does.
func (t *rtype) wrap(n int64) int64 {
	switch t.kind {
	case reflect.Int8:
		return int64(int8(n))
	case reflect.Int16:
		return int64(int16(n))
	case reflect.Int32:
		return int64(int32(n))
	case reflect.Uint8:
		return int64(uint8(n))
	case reflect.Uint16:
		return int64(uint16(n))
	case reflect.Uint32:
		return int64(uint32(n))
	default:
		return n
	}
}

// round cuts a float to the type's precision.
func (t *rtype) round(f float64) cell {
	if t.kind == reflect.Float32 {
		f = float64(float32(f))
	}
	return floatCell(f)
}

// missingMethod returns the first method of an interface that t lacks, or "".
func (t *rtype) missingMethod(iface *rtype) string {
	missing := ""
	for name, wanted := range iface.methods {
		if t.methods[name].signature != wanted.signature && (missing == "" || name < missing) {
			missing = name
		}
	}
	return missing
}

// rtype describes a type. What a pointer, slice or map leads to is described
// later, because it may contain the type that is being laid out.
func (l *linker) rtype(t types.Type) *rtype {
	t = types.Default(types.Unalias(t))
	if known, ok := l.types.At(t).(*rtype); ok {
		return known
	}
	_, named := t.(*types.Named)
	r := &rtype{id: len(l.goTypes), name: typeName(t), size: 1, named: named}
	l.spend(1 + len(r.name)/bytesPerFuel)
	l.types.Set(t, r)
	l.goTypes = append(l.goTypes, t)
	switch u := t.Underlying().(type) {
	case *types.Basic:
		if r.kind, r.comparable = basicKinds[u.Kind()], true; r.kind == reflect.Invalid {
			l.refuse(unsupported, u.Name())
		}
	case *types.Struct:
		l.layOut(r, u.NumFields(), u.Field)
	case *types.Tuple:
		l.layOut(r, u.Len(), u.At)
	case *types.Array:
		r.kind, r.elem, r.length = reflect.Array, l.rtype(u.Elem()), int(min(u.Len(), maxTypeCells+1))
		r.size, r.comparable = r.length*r.elem.size, r.elem.comparable
	case *types.Pointer:
		r.kind, r.comparable = reflect.Pointer, true
		l.later(func() { r.elem = l.rtype(u.Elem()) })
	case *types.Slice:
		r.kind = reflect.Slice
		l.later(func() { r.elem = l.rtype(u.Elem()) })
	case *types.Map:
		r.kind = reflect.Map
		l.later(func() { r.key, r.elem = l.rtype(u.Key()), l.rtype(u.Elem()) })
	case *types.Interface:
		r.kind, r.comparable, r.methods = reflect.Interface, true, map[string]method{}
		l.later(func() {
			for m := range u.Methods() {
				r.methods[m.Id()] = method{signature: l.rtype(m.Type())}
			}
		})
	case *types.Signature:
		r.kind = reflect.Func
	case *types.Chan:
		r.kind, r.comparable = reflect.Chan, true
	}
	if max(r.size, r.length) > maxTypeCells {
		l.refuse(largeType, r.name)
	}
	return r
}

func (l *linker) layOut(r *rtype, count int, part func(int) *types.Var) {
	r.kind, r.size, r.comparable = reflect.Struct, 0, true
	for i := range count {
		typ := l.rtype(part(i).Type())
		r.fields = append(r.fields, field{part(i).Name(), typ, r.size})
		r.size += typ.size
		r.comparable = r.comparable && typ.comparable
	}
}

// boxed describes a type whose values go into interfaces, with its methods and
// those of the parts that fmt may print.
func (l *linker) boxed(t types.Type) *rtype {
	r := l.rtype(t)
	l.addMethods(r)
	return r
}

func (l *linker) addMethods(r *rtype) {
	if r == nil || r.hasMethods || r.kind == reflect.Interface {
		return
	}
	r.hasMethods, r.methods = true, map[string]method{}
	l.later(func() {
		for selection := range l.ssa.MethodSets.MethodSet(l.goTypes[r.id]).Methods() {
			id, signature := selection.Obj().Id(), l.rtype(selection.Type())
			r.methods[id] = method{signature: signature}
			l.whenCalled(id, func() { r.methods[id] = method{signature, l.function(l.ssa.MethodValue(selection))} })
		}
		l.addMethods(r.key)
		l.addMethods(r.elem)
		for _, f := range r.fields {
			if token.IsExported(f.name) {
				l.addMethods(f.typ)
			}
		}
	})
}

// The reflect package, and so fmt, spells some types otherwise than go/types does.
var (
	aliasName    = regexp.MustCompile(`\b(byte|rune|any)\b`)
	aliasedTypes = map[string]string{"byte": "uint8", "rune": "int32", "any": "interface{}"}
	literalTypes = strings.NewReplacer("interface{}", "interface {}", "struct{}", "struct {}")
)

func typeName(t types.Type) string {
	if f, isFunc := t.(*types.Signature); isFunc {
		t = types.NewSignatureType(nil, nil, nil, unnamed(f.Params()), unnamed(f.Results()), f.Variadic())
	}
	name := types.TypeString(t, (*types.Package).Name)
	name = aliasName.ReplaceAllStringFunc(name, func(alias string) string { return aliasedTypes[alias] })
	if _, named := t.(*types.Named); named {
		name = strings.ReplaceAll(name, ", ", ",")
	}
	return literalTypes.Replace(name)
}

func unnamed(list *types.Tuple) *types.Tuple {
	var bare []*types.Var
	for v := range list.Variables() {
		bare = append(bare, types.NewParam(0, nil, "", v.Type()))
	}
	return types.NewTuple(bare...)
}
