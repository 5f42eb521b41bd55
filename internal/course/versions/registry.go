package versions

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// Student is the name of the stage that a student edits in a clone.
const Student = "mine"

// Registry has every version that one course can name: the built-in ones, and those that were
// added from source. The zero value has only the former. Add nothing once the registry is shared.
type Registry struct {
	added map[string]*Version
	// studentErr is why the student's folder could not be read, which matters only to whoever asks for it.
	studentErr error
}

// Find returns the version with the given name.
func (r *Registry) Find(name string) (*Version, error) {
	if v := cmp.Or(r.added[name], builtIn()[name]); v != nil {
		return v, nil
	}
	if stage, _, _ := strings.Cut(name, "+"); stage == Student && r.studentErr != nil {
		return nil, r.studentErr
	}
	added := slices.DeleteFunc(slices.Sorted(maps.Keys(r.added)), func(name string) bool { return strings.Contains(name, "+") })
	return nil, i18n.NewError("error.version", "name", name, "known", strings.Join(append(Stages(), added...), ", "))
}

// Add registers a stage that is given as source, with every sale. Its usual sale, its nodes and its TTL are like's.
func (r *Registry) Add(stage string, src source.Source, like *Version) {
	r.add(stage, &sourced{src: src}, like.Setting)
}

// AddStudent registers the lock in a folder as the stage called Student.
func (r *Registry) AddStudent(folder fs.FS) {
	src, err := source.Read(folder)
	if r.studentErr = err; err != nil {
		return
	}
	// Links that are out there have this hash, so it is not Source.Hash.
	hash := sha256.New()
	for _, file := range slices.Concat(glob(folder, "*.go", "", LockRole), glob(folder, "*.lua", "", ScriptRole)) {
		fmt.Fprintf(hash, "%q%q", file.Path, file.Text)
	}
	r.add(Student, &sourced{src: src, edition: fmt.Sprintf("%.5x", hash.Sum(nil))}, Setting{}.withSale("plain"))
}

func (r *Registry) add(stage string, lock *sourced, usual Setting) {
	if r.added == nil {
		r.added = map[string]*Version{}
	}
	register(r.added, stage, lock, lock.files(stage), usual)
}

// IsReserved reports whether a name already means something as a version or as the folder of a file.
func IsReserved(name string) bool {
	return builtIn()[name] != nil || slices.Contains([]string{Student, Yours, saleFolder}, name)
}
