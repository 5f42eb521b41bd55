package javashape

import (
	"regexp"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/java/syntax"
)

var namesRedis = regexp.MustCompile(`Redis|Jedis|^RLock$`)

// clientOptions are the types that only say where Redis is, and how to connect to it.
var clientOptions = []string{"JedisPoolConfig", "GenericObjectPoolConfig", "HostAndPort", "JedisShardInfo", "Config", "SingleServerConfig", "RedisURI"}

// replace puts text in the place of a node, so that what the node refers to is not kept.
func (k *kept) replace(n *node, text string) {
	if _, done := k.replaced[n]; !done {
		k.replaced[n] = text
		k.editsOf(n).Replace(n, text)
	}
}

// drop leaves a statement out.
func (k *kept) drop(statement *node, note string) {
	if !statement.Parent.Is(syntax.Block) {
		note += "{}"
	}
	k.replace(statement, note)
}

// passOver reports whether a node is left out. It gives the run's client for one that the code makes:
// the options are never read, they lead to the project's configuration, and they may have a password.
func (k *kept) passOver(n *node) bool {
	isOptions := func(typ *node) bool { return slices.Contains(clientOptions, typ.Simple()) && k.class(typ) == nil }
	switch {
	case n.Is(syntax.New) && k.isClient(n.The(syntax.Type)) && strings.Contains(n.TypeName(), "Jedis"):
		k.giveClient(n, n.The(syntax.Type))
	case n.Calls("create") && k.isClient(n.Receiver()):
		k.giveClient(n, n.Receiver())
	case n.Is(syntax.Member) && n.Name == "class" && n.Parent.Calls("getLogger"):
		k.replace(n, "Object.class") // it is often another class's, which the lock does not need
	case n.Is(syntax.Variable) && n.Parent.Is(syntax.Block) && isOptions(n.The(syntax.Type)):
		k.drop(n, "")
	case n.Calls("getHostName", "getHostAddress") && n.Receiver().Calls("getLocalHost"):
		k.replace(n, "locklab.Caller.host()")
	case n.Calls("getName") && n.Receiver().Calls("getRuntimeMXBean"):
		k.replace(n, "locklab.Caller.process()")
	case n.Calls("getBean") && isFrom(n.Receiver(), "cn.hutool.") && len(n.All(syntax.Argument)) == 1 && n.The(syntax.Argument).Name == "class":
		k.walk(n.The(syntax.Argument))
		k.replace(n, "locklab.Caller.bean("+n.The(syntax.Argument).Text()+")")
	case k.readsProperty(n):
		k.applyProperty(n)
	case !n.Is(syntax.Statement):
	case isOptions(k.typeOf(rootOf(n.Children[0]))), n.Children[0].Calls("auth") && k.isClient(k.typeOf(n.Children[0].Receiver())):
		k.drop(n, "")
	}
	k.passOverIncidental(n)
	_, replaced := k.replaced[n]
	return replaced
}

func (k *kept) giveClient(made, typ *node) {
	k.guessed = true // several servers would all be the one
	k.replace(made, "locklab.Caller.bean("+typ.Text()+".class)")
}

// rootOf returns what a chain of calls starts from, or what an assignment is to.
func rootOf(expression *node) *node {
	for {
		switch {
		case expression.Is(syntax.Assignment, syntax.Parentheses):
			expression = expression.Children[0]
		case expression.Receiver() != nil && expression.Receiver().Text() != "this":
			expression = expression.Receiver()
		default:
			return expression
		}
	}
}

// dropSupertypes is for a class of which only a method or two are called, so that what else it must have can go.
func (k *kept) dropSupertypes(class *node) {
	dropped := slices.DeleteFunc(class.Supertypes(), func(typ *node) bool { return typ.Role == syntax.Extends && k.class(typ) != nil })
	if len(dropped) == 0 || k.dropsSupertypes(class) {
		return
	}
	for _, typ := range dropped {
		k.replaced[typ] = ""
	}
	keyword := strings.LastIndex(class.File.Text[:dropped[0].Start], string(dropped[0].Role))
	k.editsOf(class).Splice(max(keyword, class.Start), dropped[len(dropped)-1].End, "")
	for _, method := range class.Each(syntax.Method) {
		if annotation := method.Annotated("Override"); annotation != nil {
			k.replace(annotation, "")
		}
	}
}

func (k *kept) dropsSupertypes(class *node) bool {
	return slices.ContainsFunc(class.Supertypes(), func(typ *node) bool {
		_, dropped := k.replaced[typ]
		return dropped
	})
}
