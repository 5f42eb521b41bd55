package mutate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/source"
)

// splitScript runs a script in two visits to Redis. The first stops before a given call, and returns the
// replies so far. The second is sent those, and goes on from there, whatever has happened in between.
const splitScript = `local resumed = string.sub(ARGV[#ARGV] or '', 1, 1) == '['
local replies, made = resumed and cjson.decode(table.remove(ARGV)) or {}, 0
local function call(...)
  made = made + 1
  if made <= #replies then return replies[made] end
  if made > %d and not resumed then error('split') end
  replies[made] = redis.call(...)
  return replies[made]
end
local ended, result = pcall(function()
%s
end)
if ended then return result end
if made > #replies and not resumed then return cjson.encode(replies) end
error(result)
`

const runInTwo = `
func runInTwo(script *redis.Script, ctx context.Context, to *redis.Client, keys []string, args ...any) *redis.Cmd {
	first := script.Run(ctx, to, keys, args...)
	if replies, split := first.Val().(string); split && replies != "" && replies[0] == '[' {
		return script.Run(ctx, to, keys, append(args, replies)...)
	}
	return first
}
`

var runsScript = regexp.MustCompile(`(\w+)\.Run\(`)

// splits cut a script in two after each of its commands but the last. The lock must be in Go.
func splits(files []source.File, script int) (mutants []Mutant) {
	body := strings.ReplaceAll(files[script].Text, "redis.call(", "call(")
	for cut := 1; cut < strings.Count(body, "call("); cut++ {
		changed := slices.Clone(files)
		changed[0].Text = runsScript.ReplaceAllString(files[0].Text, "runInTwo($1, ") + runInTwo
		changed[script].Text = fmt.Sprintf(splitScript, cut, body)
		mutants = append(mutants, Mutant{fmt.Sprintf("%s: split after command %d", files[script].Name, cut), changed})
	}
	return mutants
}
