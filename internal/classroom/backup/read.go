package backup

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/locklab-dev/locklab/internal/classroom"
)

// ErrNotBackup means that a file does not even say that it is a backup.
var ErrNotBackup = errors.New("it is not a backup, as locklab backup writes one")

// List goes through a whole backup, and returns its classes if nothing is wrong with it.
func List(from io.Reader) (classes []Summary, err error) {
	r := newReader(from)
	err = r.file(func() error {
		class, err := r.class(false)
		classes = append(classes, class.Summary)
		return err
	})
	switch {
	case r.format != format:
		return nil, ErrNotBackup
	case r.version != version && (r.version != 0 || err == nil):
		return nil, fmt.Errorf("it is in version %d of the format, which this Lock Lab does not know", r.version)
	case err != nil:
		return nil, fmt.Errorf("it is not a whole backup, as locklab backup writes one: %w", err)
	}
	for _, class := range classes {
		if !classroom.IsCode(class.Code) || class.Events == 0 {
			return nil, fmt.Errorf("its class %q is damaged", class.Code)
		}
	}
	return classes, nil
}

// EachClass goes through a backup that List has accepted.
func EachClass(from io.Reader, use func(Class) error) error {
	r := newReader(from)
	return r.file(func() error {
		class, err := r.class(true)
		if err != nil {
			return err
		}
		return use(class)
	})
}

// reader takes a backup apart one value at a time. Its fields may come in any order.
type reader struct {
	*json.Decoder
	format  string
	version int
}

func newReader(from io.Reader) *reader {
	return &reader{Decoder: json.NewDecoder(transform.NewReader(from, unicode.BOMOverride(transform.Nop)))} // PowerShell's > writes UTF-16
}

func (r *reader) file(readClass func() error) error {
	err := r.object(map[string]func() error{
		"format":  func() error { return r.Decode(&r.format) },
		"version": func() error { return r.Decode(&r.version) },
		"classes": func() error { return r.between('[', ']', readClass) },
	})
	if err != nil {
		return err
	}
	if _, err := r.Token(); !errors.Is(err, io.EOF) {
		return errors.New("there is more after its end")
	}
	return nil
}

func (r *reader) class(keepEvents bool) (class Class, err error) {
	readEvent := func() error {
		var text string
		err := r.Decode(&text)
		event := []byte(text)
		if class.add(event); keepEvents {
			class.events = append(class.events, event)
		}
		return err
	}
	err = r.object(map[string]func() error{
		"code":   func() error { return r.Decode(&class.Code) },
		"events": func() error { return r.between('[', ']', readEvent) },
	})
	return class, err
}

// object reads the value of each field with the function of that name, and skips any other.
func (r *reader) object(fields map[string]func() error) error {
	return r.between('{', '}', func() error {
		name, err := r.Token()
		if err != nil {
			return err
		}
		if read, known := fields[fmt.Sprint(name)]; known {
			return read()
		}
		return r.Decode(new(json.RawMessage))
	})
}

// between reads the items of a list or an object.
func (r *reader) between(opening, closing json.Delim, readItem func() error) error {
	err := r.expect(opening)
	for err == nil && r.More() {
		err = readItem()
	}
	if err != nil {
		return err
	}
	return r.expect(closing)
}

func (r *reader) expect(mark json.Delim) error {
	token, err := r.Token()
	if err == nil && token != mark {
		return fmt.Errorf("%v is missing before byte %d", mark, r.InputOffset())
	}
	return err
}
