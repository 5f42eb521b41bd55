package java

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/locklab-dev/locklab/internal/notjudged"
)

const leastVersion = 17

const noJDKKey = "java.no-jdk"

// IsMissing reports whether an error says that this machine has no JDK.
func IsMissing(err error) bool {
	failure, ok := errors.AsType[*notjudged.Error](err)
	return ok && failure.Cause.Key == noJDKKey
}

// jdk is the paths of a JDK's two programs.
type jdk struct{ java, javac string }

var majorVersion = regexp.MustCompile(`^\w+ (\d+)`)

// findJDK looks in JAVA_HOME, and then on PATH. Many projects keep JAVA_HOME at Java 8, so an old one there is passed over.
func findJDK() (jdk, error) {
	var candidates []string
	if home := os.Getenv("JAVA_HOME"); home != "" {
		candidates = append(candidates, filepath.Join(home, "bin", "javac"))
	}
	for _, candidate := range append(candidates, "javac") {
		javac, err := exec.LookPath(candidate)
		if err != nil {
			continue
		}
		found := jdk{filepath.Join(filepath.Dir(javac), strings.Replace(filepath.Base(javac), "javac", "java", 1)), javac}
		// Java 8 does not know this flag. Later ones answer it without starting a JVM.
		ctx, cancel := context.WithTimeout(context.Background(), maxExchange)
		banner, _ := exec.CommandContext(ctx, found.java, "--full-version").Output()
		cancel()
		if m := majorVersion.FindSubmatch(banner); m != nil {
			if version, _ := strconv.Atoi(string(m[1])); version >= leastVersion {
				return found, nil
			}
		}
	}
	return jdk{}, notjudged.Because(noJDKKey, "version", strconv.Itoa(leastVersion), "home", os.Getenv("JAVA_HOME"), "path", os.Getenv("PATH"))
}
