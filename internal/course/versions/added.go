package versions

import (
	"slices"
	"sync"

	"github.com/locklab-dev/locklab/internal/student/source"
)

// added has the versions of the stages that were given as source, by name.
var added sync.Map

// Add registers a stage that is given as source, with every sale. Its usual sale, its
// nodes and its TTL are like's. It takes the place of one that was added under that name.
func Add(stage string, src source.Source, like *Version) {
	all := map[string]*Version{}
	for name, sale := range sales {
		withSale := *like
		withSale.sale, withSale.Sale = name, sale.Run
		v := fromSource(src, stage, &withSale)
		v.like = v // links can name it, so a student's edit of it needs no other
		v.register(all, like.sale)
	}
	for name, v := range all {
		added.Store(name, v)
	}
}

// IsReserved reports whether a name already means something as a version or as the folder of a file.
func IsReserved(name string) bool {
	return registry()[name] != nil || slices.Contains([]string{Student, Yours, saleFolder}, name)
}

// knownStages is Stages, and then those that were added.
func knownStages() []string {
	var names []string
	for _, v := range added.Range {
		names = append(names, v.(*Version).Stage)
	}
	slices.Sort(names)
	return append(Stages(), slices.Compact(names)...)
}
