package narration

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestTheGuideListsEveryEventAndFact(t *testing.T) {
	guide, err := os.ReadFile("../../../docs/writing-lessons.md")
	if err != nil {
		t.Fatal(err)
	}
	for heading, names := range map[string][]string{"## Events": asStrings(ByImportance), "## Facts": FactNames} {
		_, section, _ := strings.Cut(string(guide), heading)
		section, _, _ = strings.Cut(section, "\n## ")
		rows := strings.Split(section, "\n")
		for _, name := range names {
			describes := func(row string) bool {
				firstCell, _, _ := strings.Cut(row, " | ")
				return strings.HasPrefix(row, "|") && strings.Contains(firstCell, "`"+name+"`")
			}
			if !slices.ContainsFunc(rows, describes) {
				t.Errorf("the table under %q has no row for %s", heading, name)
			}
		}
	}
}
