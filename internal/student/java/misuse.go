package java

import (
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/java/syntax"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// The ways to misuse Redisson's RLock. Each is the key of a phrase.
const (
	IgnoredResult = "java.misuse.ignored-result"
	UnlockNotHeld = "java.misuse.unlock-not-held"
	LeaseTime     = "java.misuse.lease-time"
)

// Misuses returns the lines at which the program misuses an RLock.
func (p *Program) Misuses() source.Problems { return slices.Clone(p.misuses) }

func findMisuses(trees []*syntax.File) (found source.Problems) {
	for _, tree := range trees {
		for call := range tree.Root.Walk() {
			if !call.Is(syntax.Call) || !isRLock(call.Receiver()) {
				continue
			}
			if call.Calls("tryLock") && isIgnored(call) {
				found = append(found, call.Problem(IgnoredResult))
			}
			if call.Calls("unlock") && followsAnyAnswer(call) {
				found = append(found, call.Problem(UnlockNotHeld))
			}
			if fixesLease(call) {
				found = append(found, call.Problem(LeaseTime))
			}
		}
	}
	return found
}

func isRLock(receiver *syntax.Node) bool {
	if receiver == nil || !strings.Contains(receiver.File.Text, "org.redisson") {
		return false
	}
	variable := receiver.Declaration()
	return receiver.Calls("getLock") || variable.TypeName() == "RLock" || variable.The(syntax.Value).Calls("getLock")
}

func isIgnored(call *syntax.Node) bool {
	variable := call.Parent
	if variable.Is(syntax.Assignment) && variable.Parent.Is(syntax.Statement) {
		variable = variable.Children[0].Declaration()
	}
	if !variable.Is(syntax.Variable) || variable.IsField() {
		return call.Parent.Is(syntax.Statement)
	}
	return variable.Parent.Find(func(use *syntax.Node) bool {
		return use.Is(syntax.Identifier) && use.Declaration() == variable && (!use.Parent.Is(syntax.Assignment) || use != use.Parent.Children[0])
	}) == nil
}

// followsAnyAnswer reports whether an unlock stands bare in the finally of a try that asks for the lock once.
func followsAnyAnswer(unlock *syntax.Node) bool {
	block := unlock.Parent.Parent
	if block.Role != syntax.Finally || block.Find(func(n *syntax.Node) bool { return n.Is(syntax.Return) && n.Start < unlock.Start }) != nil {
		return false
	}
	body := block.Parent.The(syntax.Body)
	onIt := func(call *syntax.Node, names ...string) bool {
		return call.Calls(names...) && call.Receiver().Text() == unlock.Receiver().Text()
	}
	return body.Find(func(call *syntax.Node) bool { return onIt(call, "lock", "lockInterruptibly") }) == nil &&
		body.Find(func(call *syntax.Node) bool {
			loop := call.Around(func(n *syntax.Node) bool { return strings.HasSuffix(string(n.Kind), "_LOOP") })
			return onIt(call, "tryLock") && (loop == nil || !loop.Within(body))
		}) != nil
}

// fixesLease reports whether a call gives a leaseTime that its method's caller cannot choose.
func fixesLease(call *syntax.Node) bool {
	arguments := call.All(syntax.Argument)
	if (!call.Calls("lock", "lockInterruptibly") || len(arguments) != 2) && (!call.Calls("tryLock") || len(arguments) != 3) {
		return false
	}
	lease := arguments[len(arguments)-2]
	return !strings.HasPrefix(lease.Text(), "-") && lease.Name != "0" && !isChosen(lease)
}

// isChosen reports whether a value comes from the caller: by a parameter, by a field that is filled in later, or by an annotation.
func isChosen(value *syntax.Node) bool {
	return value.Find(func(n *syntax.Node) bool {
		switch variable := n.Declaration(); {
		case variable == nil:
			return n.Calls("chosen") && n.Receiver().Text() == "locklab.Caller"
		case variable.IsField():
			return variable.The(syntax.Value) == nil && !variable.Has("static") && variable.Annotated("Value") == nil
		default:
			return variable.Role == syntax.Parameter || !n.Within(variable) && isChosen(variable.The(syntax.Value))
		}
	}) != nil
}
