package backup

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

const (
	format  = "locklab-backup"
	version = 1
)

// Write writes a backup of the classes with some codes. After an error, what it wrote is not a whole backup.
func Write(ctx context.Context, to io.Writer, store Store, codes []string) ([]Summary, error) {
	out := bufio.NewWriterSize(to, 64<<10) // it keeps its first error, and returns it from then on
	fmt.Fprintf(out, `{"format":%q,"version":%d,"classes":[`, format, version)
	saved := make([]Summary, len(codes))
	for i, code := range codes {
		class := &saved[i]
		class.Code = code
		fmt.Fprintf(out, `%s{"code":%s,"events":[`, commaBefore(i), quote(code))
		err := eachEvent(ctx, store, code, func(event []byte) error {
			_, err := fmt.Fprintf(out, "%s%s", commaBefore(class.Events), quote(string(event)))
			class.add(event)
			return errors.Join(err, ctx.Err())
		})
		if err != nil {
			return nil, fmt.Errorf("class %s: %w", code, err)
		}
		fmt.Fprint(out, "]}")
	}
	fmt.Fprintln(out, "]}")
	return saved, out.Flush()
}

func commaBefore(index int) string {
	if index == 0 {
		return ""
	}
	return ","
}

func quote(text string) []byte {
	quoted, _ := json.Marshal(text) // a string always can be
	return quoted
}

// Save is Write to a file that only this user can read. It replaces what is there only once the backup is on the disk.
func Save(ctx context.Context, path string, store Store, codes []string) ([]Summary, error) {
	partial, err := os.CreateTemp(filepath.Dir(path), ".backup-")
	if err != nil {
		return nil, err
	}
	defer os.Remove(partial.Name())
	saved, err := Write(ctx, partial, store, codes)
	if err := errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return nil, err
	}
	return saved, os.Rename(partial.Name(), path)
}
