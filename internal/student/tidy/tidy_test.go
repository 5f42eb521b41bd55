package tidy_test

import (
	"cmp"
	"errors"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/student/tidy"
	"github.com/locklab-dev/locklab/internal/testkit"
)

func sourceOf(t *testing.T, text string) source.Source {
	t.Helper()
	src, err := source.New(source.File{Name: "lock.go", Text: text}, source.File{Name: "a.lua", Text: "return   1"})
	if err != nil {
		t.Fatal(err)
	}
	return src
}

func TestImportsAreAddedAndDropped(t *testing.T) {
	const (
		redis  = "\t\"github.com/redis/go-redis/v9\"\n"
		stages = "\t\"github.com/locklab-dev/locklab/lock/stages\"\n"
	)
	for _, tc := range []struct{ name, had, want, body string }{
		{"none yet", "", "\n\nimport (\n\t\"fmt\"\n)", "func f() {  fmt.Println() }"},
		{"unused", "\n\nimport \"fmt\"\nimport \"time\"", "\n\nimport (\n\t\"time\"\n)", "var d time.Duration"},
		{
			"a new script", "\n\nimport (\n" + stages + ")", "\n\nimport (\n\t_ \"embed\"\n\n" + redis + "\n" + stages + ")",
			"//go:embed a.lua\nvar a string\nvar s = redis.NewScript(a)\nvar e stages.Env",
		},
		{"a variable with a package's name", "", "", "func f(time T) { time.Now() }"},
		{"a field with a package's name", "", "\n\nimport (\n" + redis + ")", "type T struct{ redis *redis.Client }\nfunc f(t T) { t.redis.Get() }"},
		{"one that is not allowed stays for the compiler to explain", "\n\nimport \"reflect\"", "\n\nimport \"reflect\"", ""},
		{"the rand that has Intn", "", "\n\nimport (\n\t\"math/rand\"\n)", "var n = rand.Intn(2)"},
		{"the rand that has IntN", "", "\n\nimport (\n\t\"math/rand/v2\"\n)", "var n = rand.IntN(2)"},
		{"the rand that has Read", "", "\n\nimport (\n\t\"crypto/rand\"\n)", "var n, _ = rand.Read(nil)"},
		{"the rand that was chosen", "\n\nimport \"math/rand\"", "\n\nimport \"math/rand\"", "var n, _ = rand.Read(nil)"},
		{"an older go-redis", "\n\nimport \"github.com/go-redis/redis/v8\"", "\n\nimport \"github.com/go-redis/redis/v8\"", "var c redis.Client"},
		{"no parse", "\n\nimport \"fmt\"", "\n\nimport \"fmt\"", "func {"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			got, err := tidy.Imports(sourceOf(t, "package p"+tc.had+"\n\n"+tc.body))
			if err != nil {
				t.Fatal(err)
			}
			if want := "package p" + tc.want + "\n\n" + tc.body; got.Files()[0].Text != want {
				t.Errorf("got\n%s\nwant\n%s", got.Files()[0].Text, want)
			}
		})
	}
}

func TestEveryStageIsTidyAlready(t *testing.T) {
	for _, name := range versions.Stages() {
		version, _ := versions.Find(name)
		for _, step := range []func(source.Source) (source.Source, error){tidy.Imports, tidy.Format} {
			if got, err := step(version.Editable()); err != nil || got.Hash() != version.Editable().Hash() {
				t.Errorf("%s changed, or failed with %v", name, err)
			}
		}
	}
}

func TestFormatChangesOnlyGoAndNamesTheLineOfAnError(t *testing.T) {
	got, err := tidy.Format(sourceOf(t, "package p\nfunc f( ){\nreturn}"))
	if err != nil || got.Files()[0].Text != "package p\n\nfunc f() {\n\treturn\n}\n" || got.Files()[1].Text != "return   1" {
		t.Errorf("got %q and %v", got.Files(), err)
	}
	_, err = tidy.Format(sourceOf(t, "package p\n\nfunc f() {\n\tx := \n}"))
	if problems, ok := errors.AsType[source.Problems](err); !ok || problems[0].Place() != "lock.go:5:1" {
		t.Errorf("got %v, want a problem at lock.go:5:1", err)
	}
}

func TestJavaGetsOnlyTheImportsThatItLacks(t *testing.T) {
	for text, want := range map[string]string{
		"class A { Duration d; }":                                     "import java.time.Duration;\n\nclass A { Duration d; }",
		"package a;\nimport b.Timer;\nclass A { Timer t; List l; }":   "package a;\nimport b.Timer;\nimport java.util.List;\nclass A { Timer t; List l; }",
		"import java.util.*;\nclass A { List l; }":                    "",
		`class Lock { Lock l; a.Map m; String s = "Timer"; } // UUID`: "",
	} {
		src, err := source.New(source.File{Name: "A.java", Text: text})
		testkit.Must(t, err)
		src, err = tidy.Imports(src)
		testkit.Must(t, err)
		if got := src.Files()[0].Text; got != cmp.Or(want, text) {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestAPasteIsGivenWhatItsFileHadAroundIt(t *testing.T) {
	const take = `boolean take() { log.info("redisson.x"); return redisTemplate.opsForValue().setIfAbsent("k", "v"); }`
	for _, c := range []struct{ text, name, has, lacks string }{
		{take, "Pasted.java", "@Autowired StringRedisTemplate redisTemplate;", "RedissonClient"},
		{take, "Pasted.java", "import org.slf4j.Logger;", "logger"},
		{"private RedisTemplate<String, String> redisTemplate;\n" + take, "Pasted.java", "Logger log", "StringRedisTemplate"},
		{"func Take() { time.Sleep(1) }", "pasted.go", "package lock", "class"},
	} {
		file, isCode := tidy.Pasted(c.text, nil)
		if !isCode || file.Name != c.name || !strings.Contains(file.Text, c.has) || strings.Contains(file.Text, c.lacks) {
			t.Errorf("%s should have %q and not %q:\n%s", file.Name, c.has, c.lacks, file.Text)
		}
	}
	for _, text := range []string{"这是我的锁，请检查", "def lock(r):\n    return r.set('k', 1, nx=True)", "return redis.call('del', KEYS[1]);"} {
		if _, isCode := tidy.Pasted(text, nil); isCode {
			t.Errorf("%q is taken for Go or Java", text)
		}
	}
}
