package versions

import (
	"path"
	"slices"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// Yours is the stage, and so the folder, of a lock whose source came with a link or a path.
const Yours = "yours"

// sourced is a lock that is given as source, and so runs only in a sandbox.
type sourced struct {
	src source.Source
	// like stands for it in links, unless it is in a registry and has a name of its own.
	like *Version
	// edition is what Version.Edition returns.
	edition string
	// threadsApart numbers a JVM's threads as the lessons do. See java.Options.
	threadsApart bool
}

func (s *sourced) files(folder string) (files []File) {
	for _, f := range s.src.Files() {
		role := LockRole
		if f.Role() == source.Script {
			role = ScriptRole
		}
		files = append(files, File{path.Join(folder, f.Name), f.Text, role})
	}
	return files
}

// FromSource returns a student's lock as a version, in the setting of like, unless it is its own sale. Nothing is compiled until it is built or run.
func FromSource(src source.Source, like *Version) *Version {
	like = like.Like()
	lock := &sourced{src: src, like: like}
	setting := like.Setting
	if src.IsWholeSale() {
		setting.SaleName, setting.Sale = "whole", shop.Sale(shop.Whole).Run
	}
	return newVersion(Yours+"-"+src.Hash()+"@"+like.Name, Yours, lock, lock.files(Yours), setting)
}

// Own reports whether the lock runs from source, as a student's does.
func (v *Version) Own() bool {
	_, own := v.Lock.(*sourced)
	return own
}

// Like returns the version that lends a student's its setting, or else v itself.
func (v *Version) Like() *Version {
	if lock, own := v.Lock.(*sourced); own && lock.like != nil {
		return lock.like
	}
	return v
}

// Edition is a hash of the source of the stage called Student, and "" for any other. Its links
// name the stage and carry no source, so this is how they notice an edit.
func (v *Version) Edition() string {
	if lock, own := v.Lock.(*sourced); own {
		return lock.edition
	}
	return ""
}

// Label is the version's name as a reader sees it, with no hash.
func (v *Version) Label() string {
	if v.Stage == Yours {
		return Yours
	}
	return v.Name
}

// Probe is a sale that only Java has, which tries out tryLock.
type Probe string

// Probes has them all: one calls tryLock(), and the other tryLock(time, unit).
var Probes = []Probe{"try-once", "try-timed"}

// Under returns a student's Java lock under a probe.
func (v *Version) Under(probe Probe) *Version {
	lock, setting := v.Lock.(*sourced), v.Setting
	setting.SaleName = string(probe)
	return newVersion(v.Name+"+"+string(probe), v.Stage, lock, lock.files(v.Stage), setting)
}

// Probe returns the one that the version is under, or "".
func (v *Version) Probe() Probe {
	if probe := Probe(v.SaleName); slices.Contains(Probes, probe) {
		return probe
	}
	return ""
}
