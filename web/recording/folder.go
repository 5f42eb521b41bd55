package recording

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
)

// An export is indexFile, and the files that it leads to in filesFolder.
const indexFile, filesFolder = "index.html", "recording"

// generator marks an indexFile as ours.
const generator = "locklab export"

// ourFile matches the names that files.named gives, and partFile's.
var ourFile = regexp.MustCompile(`^[0-9a-f]{12}(-[\w-]+)?\.(js|css|svg|part)$`)

// partFile holds a file until all of it is written.
const partFile = "000000000000.part"

// litter is what a file manager leaves in a folder that it has shown.
var litter = []string{".DS_Store", "Thumbs.db", "desktop.ini"}

// folder is where an export is written. New files go beside the earlier export's, whose names differ
// unless their contents are the same. Replacing indexFile is then the one step from the old to the new.
type folder struct {
	dir     string
	made    []string // the folders that were not there, innermost first
	earlier []string // the names in filesFolder

	mu      sync.Mutex
	written map[string]bool
	bytes   int
}

func openFolder(dir string) (*folder, error) {
	f := &folder{dir: filepath.Clean(dir), written: map[string]bool{}}
	if err := f.readEarlier(); err != nil {
		return nil, err
	}
	for path := f.pathOf(""); path != filepath.Dir(path); path = filepath.Dir(path) {
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
			f.made = append(f.made, path)
		}
	}
	return f, os.MkdirAll(f.pathOf(""), 0o755)
}

func (f *folder) pathOf(name string) string { return filepath.Join(f.dir, filesFolder, name) }

func (f *folder) readEarlier() error {
	refuse := func(name string) error {
		return fmt.Errorf("%s holds %s, which is no part of an export. Name a new or an empty folder", f.dir, name)
	}
	top, err := list(f.dir)
	if err != nil {
		return err
	}
	for _, entry := range top {
		ours := entry.Name() == filesFolder && entry.IsDir()
		if entry.Name() == indexFile && entry.Type().IsRegular() {
			page, err := os.ReadFile(filepath.Join(f.dir, indexFile))
			if err != nil {
				return err
			}
			ours = bytes.Contains(page, []byte(`<meta name="generator" content="`+generator+`"`))
		}
		if !ours {
			return refuse(entry.Name())
		}
	}
	inner, err := list(f.pathOf(""))
	for _, entry := range inner {
		if !entry.Type().IsRegular() || !ourFile.MatchString(entry.Name()) {
			return refuse(filepath.Join(filesFolder, entry.Name()))
		}
		f.earlier = append(f.earlier, entry.Name())
	}
	return err
}

// list returns nothing for a folder that is not there.
func list(dir string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return slices.Contains(litter, e.Name()) }), err
}

// addScripts writes each file as a script that hands it over, since a page that is opened from a file cannot fetch.
func (f *folder) addScripts(made files) error {
	scripts := files{}
	for name, content := range made {
		scripts[name+".js"] = slices.Concat([]byte("document.currentScript.packed="), content)
	}
	return f.add(scripts)
}

func (f *folder) add(made files) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	for name, content := range made {
		if err := f.replace(f.pathOf(name), content); err != nil {
			return err
		}
		f.written[name] = true
	}
	return nil
}

// replace never leaves half a file at a path.
func (f *folder) replace(path string, content []byte) error {
	if err := os.WriteFile(f.pathOf(partFile), content, 0o644); err != nil {
		return err
	}
	f.bytes += len(content)
	return os.Rename(f.pathOf(partFile), path)
}

// commit puts the new export in the earlier one's place.
func (f *folder) commit(index []byte) error {
	if err := f.replace(filepath.Join(f.dir, indexFile), index); err != nil {
		return err
	}
	for _, name := range f.earlier {
		if !f.written[name] {
			_ = os.Remove(f.pathOf(name)) // nothing leads to it now, and the next export tries again
		}
	}
	return nil
}

// abandon removes what was added, as far as it can.
func (f *folder) abandon() {
	_ = os.Remove(f.pathOf(partFile))
	for name := range f.written {
		if !slices.Contains(f.earlier, name) {
			_ = os.Remove(f.pathOf(name))
		}
	}
	for _, dir := range f.made {
		_ = os.Remove(dir)
	}
}
