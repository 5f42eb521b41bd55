package play_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

// lessonLink finds a link with a host, or a bare one that starts a word. The
// folder lessons/ has no slash before it, and an ID in capitals is a pattern.
var lessonLink = regexp.MustCompile("(?:https?://[^/\\s]+|[\\s(`'\"])(/lessons/[a-z][^\\s)`'\">|]*)")

// wrapping is where a long link goes on in the next line.
var wrapping = regexp.MustCompile(`\n +&`)

func TestEveryLessonLinkInTheDocsOpens(t *testing.T) {
	player := newPlayer(t, redistest.Embedded(t))
	found := 0
	for _, pattern := range []string{"../../../docs/*.md", "../../../README*.md"} {
		names, err := filepath.Glob(pattern)
		testkit.Must(t, err)
		for _, name := range names {
			page, err := os.ReadFile(name)
			testkit.Must(t, err)
			for _, match := range lessonLink.FindAllStringSubmatch(wrapping.ReplaceAllString(string(page), "&"), -1) {
				found++
				text := strings.TrimRight(match[1], ".,;:")
				link, err := links.Parse(player.Course, text)
				if err == nil {
					_, err = player.Open(ctx, link)
				}
				if err != nil {
					t.Errorf("%s: %s: %v", filepath.Base(name), text, err)
				}
			}
		}
	}
	if found == 0 {
		t.Error("found no links")
	}
}
