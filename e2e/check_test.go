package e2e

import (
	"strings"
	"testing"
)

const unownedLock = `func Lock(ctx context.Context, rdb *redis.Client, key string, ttl time.Duration) bool {
	return rdb.SetNX(ctx, key, 1, ttl).Val()
}

func TryLock(ctx context.Context, rdb *redis.Client, key string) bool {
	return rdb.SetNX(ctx, key, 1, 0).Val()
}

func Unlock(ctx context.Context, rdb *redis.Client, key string) {
	rdb.Del(ctx, key) // <b>anyone's</b>
}
`

func TestAPastedLockIsFoundJudgedAndOpenedInTheScene(t *testing.T) {
	tb := openTab(t, startSite(t), "/")
	tb.resize(phone)
	tb.follow("#check-my-lock")
	tb.wantText("#no-java", "locklab check")
	tb.click("#check")
	tb.wantText("#refusal", "Paste")

	tb.fill("#pasted", unownedLock)
	tb.click("#check", "#check")
	tb.wantText("#called", "Lock(ctx, env.Redis, env.Key, env.TTL)")
	tb.wantText("#summary", "1 bug")
	tb.click("#report .bug [data-line]")
	tb.wantText(".blamed", "<b>anyone's</b>")
	tb.wantFits()
	tb.wantAccessible()

	tb.follow("[data-finding=slow-release] a.run")
	tb.wantBroken("ownership")
	tb.visit("/check")
	tb.wantText("#summary", "1 bug")
	tb.click("[data-lock=TryLock]")
	tb.wantShown("[data-finding=crash-in-sale]")

	tb.fill("#wish-lock", "Seize")
	tb.wantShown(".if-outdated")
	tb.click("#check")
	tb.wantText("#refusal", "Seize")
	tb.wantHidden("#summary")
}

func TestDroppedFilesAreCheckedTogether(t *testing.T) {
	tb := openTab(t, startSite(t), "/check")
	drop := func(name, text string) {
		tb.await(`((name, text) => {
			const dataTransfer = new DataTransfer();
			dataTransfer.items.add(new File([text], name));
			document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
		})(%s, %s)`, name, text)
	}
	drop("notes.txt", "")
	tb.wantText("#refusal", "notes.txt")
	drop("lock.go", "package lock\nimport (\n\"context\"\n_ \"embed\"\n\"time\"\n\"github.com/go-redis/redis/v8\"\n)\n//go:embed lua/free.lua\nvar free string\n"+
		strings.Replace(unownedLock, "rdb.Del(ctx, key)", "rdb.Eval(ctx, free, []string{key})", 1))
	tb.wantText("#files", "lock.go")
	tb.click("#check")
	tb.wantText("#refusal", "free.lua")
	drop("free.lua", "return redis.call('del', KEYS[1]) -- 删除")
	tb.wantText("#files", "free.lua")
	tb.click("#check")
	tb.wantShown("[data-finding=slow-release]")
	tb.click("#files button")
	tb.wantShown(".if-outdated")
}

func TestCodeIsTakenAsABlogGivesItAndItsReportFollowsThePage(t *testing.T) {
	tb := openTab(t, startSite(t), "/check")
	tb.resize(phone)
	for text, refusal := range map[string]string{"请检查我的锁": "neither Go nor Java", "class A { int a; }": "runs only Go"} {
		tb.fill("#pasted", text)
		tb.click("#check")
		tb.wantText("#refusal", refusal)
	}

	tb.fill("#pasted", "Mine:\n```go\n"+strings.NewReplacer("\t", "\u00a0", "key, 1, 0", "key，1，0").Replace(unownedLock)+"```\n")
	tb.click("#check")
	tb.click("[data-lock=TryLock]")
	tb.wantShown("[data-finding=crash-in-sale]")
	tb.await(`document.querySelector("#summary").getBoundingClientRect().bottom <= innerHeight + 1 || Promise.reject("the headline is below the screen")`)
	tb.follow("[data-finding=crash-in-sale] a.run")
	tb.wantText("#sources .source:not(.folded) .focus", "SetNX")

	tb.visit("/check?lang=zh")
	tb.wantText("#summary", "个 Bug")
	tb.fill("#pasted", strings.ReplaceAll(unownedLock, "TryLock", "other"))
	tb.click("#check")
	tb.wantShown("[data-finding=slow-release]")
}
