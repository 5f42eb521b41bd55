package javashape

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/java"
	"github.com/locklab-dev/locklab/internal/student/java/syntax"
	"github.com/locklab-dev/locklab/internal/student/source"
)

type node = syntax.Node

// mostParsed bounds the files that are parsed in one project.
const mostParsed = 300

// index finds a project's classes. It parses a file only when something in it may be needed.
type index struct {
	ctx       context.Context
	toolchain *java.Toolchain
	project   source.Project

	paths  []string
	texts  map[string]string
	parsed map[string]*syntax.File // nil for one that cannot be read
	focus  []*node                 // its classes, which need not be in files of their own names
	// unread is why the first file was passed over, and failed is what has gone wrong with the machine.
	unread, failed error
}

func newIndex(ctx context.Context, toolchain *java.Toolchain, project source.Project) *index {
	x := &index{ctx: ctx, toolchain: toolchain, project: project, texts: map[string]string{}, parsed: map[string]*syntax.File{}}
	inFocus := project.List(project.Focus, ".java")
	// The focus may be among the tests, which the rest leaves out.
	x.paths = slices.Compact(slices.Sorted(slices.Values(append(project.Visible(".java"), inFocus...))))
	for _, name := range inFocus {
		if len(inFocus) <= source.MaxFiles || mayLock.MatchString(x.text(name)) {
			x.focus = append(x.focus, x.typesIn(name)...)
		}
	}
	return x
}

func (x *index) text(name string) string {
	if _, read := x.texts[name]; !read {
		text, err := x.project.Read(name)
		x.texts[name], x.unread = strings.TrimPrefix(text, "\ufeff"), cmp.Or(x.unread, err)
	}
	return x.texts[name]
}

func (x *index) typesIn(name string) []*node {
	if _, tried := x.parsed[name]; !tried && x.failed == nil && len(x.parsed) < mostParsed {
		trees, err := x.toolchain.Parse(x.ctx, source.File{Name: path.Base(name), Text: x.text(name)})
		x.parsed[name] = nil
		switch _, inSource := errors.AsType[source.Problems](err); {
		case err == nil:
			x.parsed[name] = trees[0]
		case inSource:
			x.unread = cmp.Or(x.unread, err)
		default:
			x.failed = err
		}
	}
	if x.parsed[name] == nil {
		return nil
	}
	return x.parsed[name].Types()
}

func (x *index) pathOf(n *node) string {
	return x.paths[max(slices.IndexFunc(x.paths, func(name string) bool { return x.parsed[name] == n.File }), 0)]
}

// mentioning returns the classes of the files that have all of some texts.
func (x *index) mentioning(texts ...string) (classes []*node) {
	for _, name := range x.paths {
		if !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(x.text(name), text) }) {
			classes = append(classes, x.typesIn(name)...)
		}
	}
	return classes
}

func (x *index) inPackage(pkg, simple string) *node {
	classes := slices.Clone(x.focus)
	for _, name := range x.paths {
		if path.Base(name) == simple+".java" {
			classes = append(classes, x.typesIn(name)...)
		}
	}
	return first(classes, func(c *node) bool { return c.Name == simple && c.Owner() == nil && c.File.Package() == pkg })
}

func first(nodes []*node, wanted func(*node) bool) *node {
	if i := slices.IndexFunc(nodes, wanted); i >= 0 {
		return nodes[i]
	}
	return nil
}

func named(name string) func(*node) bool { return func(n *node) bool { return n.Name == name } }

func isCapitalized(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }

// class returns the class of the project's that a type names, or nil.
func (x *index) class(typ *node) *node {
	switch {
	case typ.Is(syntax.Generic):
		return x.class(typ.Children[0])
	case !typ.Is(syntax.Identifier, syntax.Member) || !isCapitalized(typ.Name):
		return nil
	case typ.Is(syntax.Member):
		if outer := x.class(typ.Receiver()); outer != nil {
			return first(outer.Children, func(n *node) bool { return n.IsType() && n.Name == typ.Name })
		}
		return x.inPackage(typ.Receiver().Dotted(), typ.Name)
	case typ.Around(func(n *node) bool { return n.Is(syntax.Import) }) != nil:
		return nil
	}
	if local := first(typ.File.Types(), named(typ.Name)); local != nil {
		return local
	}
	if imported := first(typ.File.Imports(), named(typ.Name)); imported != nil {
		return x.class(imported)
	}
	found := x.inPackage(typ.File.Package(), typ.Name)
	for _, imported := range typ.File.Imports() {
		if found == nil && imported.Name == "*" {
			found = x.inPackage(imported.Receiver().Dotted(), typ.Name)
		}
	}
	if found == nil {
		found = x.inheritedClass(typ)
	}
	return found
}

// inheritedClass returns the class that a name stands for, if that is declared within a supertype of the class around it.
func (x *index) inheritedClass(name *node) *node {
	owner := name.Owner()
	// The supertypes' own names are not looked up this way, which would never end.
	if owner == nil || owner.Name == "" || first(owner.Supertypes(), name.Within) != nil {
		return nil
	}
	for _, parent := range x.lineage(owner) {
		if found := first(parent.Children, func(n *node) bool { return n.IsType() && n.Name == name.Name }); found != nil {
			return found
		}
	}
	return nil
}

// lineage returns a class and then its supertypes, as far as the project has them.
func (x *index) lineage(class *node) (all []*node) {
	if class != nil {
		all = []*node{class}
	}
	for i := 0; i < len(all); i++ {
		parents := all[i].Supertypes()
		if all[i].Parent.Is(syntax.New) {
			parents = all[i].Parent.All(syntax.Type)
		}
		for _, typ := range parents {
			if parent := x.class(typ); parent != nil && !slices.Contains(all, parent) {
				all = append(all, parent)
			}
		}
	}
	return all
}

// inherits reports whether a class has a library's type among its supertypes.
func (x *index) inherits(class *node, names ...string) bool {
	return slices.ContainsFunc(x.lineage(class), func(c *node) bool {
		return slices.ContainsFunc(c.Supertypes(), func(typ *node) bool { return slices.Contains(names, typ.Simple()) && x.class(typ) == nil })
	})
}

func isConcrete(class *node) bool {
	return class.Is(syntax.Class, syntax.Enum, syntax.Record) && !class.Has("abstract")
}

// implementers returns the concrete classes of a type.
func (x *index) implementers(class *node) (found []*node) {
	for all, i := []*node{class}, 0; i < len(all); i++ {
		if isConcrete(all[i]) {
			found = append(found, all[i])
			continue
		}
		for _, other := range x.mentioning(all[i].Name) {
			if !slices.Contains(all, other) && slices.Contains(x.lineage(other), all[i]) {
				all = append(all, other)
			}
		}
	}
	return found
}

func parameters(method *node) []*node { return method.All(syntax.Parameter) }

func signature(method *node) string {
	words := []string{method.Name}
	for _, parameter := range parameters(method) {
		words = append(words, parameter.TypeName())
	}
	return strings.Join(words, " ")
}

// methods returns those that a class declares or inherits.
func (x *index) methods(class *node) (all []*node) {
	for _, owner := range x.lineage(class) {
		for _, method := range owner.Each(syntax.Method) {
			if method.Name != syntax.Constructor && first(all, func(m *node) bool { return signature(m) == signature(method) }) == nil {
				all = append(all, method)
			}
		}
	}
	return all
}

// variable returns what a name stands for, if that is a variable in scope or an inherited field.
func (x *index) variable(name *node) *node {
	found := name.Declaration()
	if found != nil || !name.Is(syntax.Identifier) {
		return found
	}
	for class := name.Owner(); class != nil; class = class.Owner() {
		for _, owner := range x.lineage(class) {
			found = cmp.Or(found, first(owner.Each(syntax.Variable), named(name.Name)))
		}
	}
	return found
}

// typeOf returns an expression's type as it is written somewhere, or nil if that takes more than syntax to tell.
func (x *index) typeOf(expression *node) *node {
	switch {
	case expression.Is(syntax.New):
		return expression.The(syntax.Type)
	case expression.Is(syntax.Cast):
		return expression.Children[0]
	case expression.Is(syntax.Parentheses):
		return x.typeOf(expression.Children[0])
	case !expression.Is(syntax.Identifier, syntax.Member):
		return nil
	}
	if variable := x.variable(expression); variable != nil {
		// A single letter is a type variable.
		if typ := variable.The(syntax.Type); len(typ.Simple()) > 1 && typ.Simple() != "val" {
			return typ
		}
		return nil
	}
	if x.class(expression) != nil || x.toolchain.Knows(expression.Name) {
		return expression
	}
	return nil
}

// factories returns the @Bean methods that return a type.
func (x *index) factories(simple string) (methods []*node) {
	for _, class := range x.mentioning("@Bean", strings.TrimPrefix(simple, "Default")) {
		for _, method := range class.Each(syntax.Method) {
			if method.Annotated("Bean") != nil && strings.TrimPrefix(method.TypeName(), "Default") == strings.TrimPrefix(simple, "Default") {
				methods = append(methods, method)
			}
		}
	}
	return methods
}

// clients has the types that Clients.java can supply, each with the class to ask it for.
var clients = map[string]string{
	"StringRedisTemplate":           "org.springframework.data.redis.core.StringRedisTemplate",
	"RedisTemplate":                 "org.springframework.data.redis.core.RedisTemplate",
	"RedisOperations":               "org.springframework.data.redis.core.RedisTemplate",
	"RedisConnectionFactory":        "org.springframework.data.redis.connection.RedisConnectionFactory",
	"RedisMessageListenerContainer": "org.springframework.data.redis.listener.RedisMessageListenerContainer",
	"Jedis":                         "redis.clients.jedis.Jedis",
	"JedisCommands":                 "redis.clients.jedis.Jedis",
	"JedisPool":                     "redis.clients.jedis.JedisPool",
	"JedisSentinelPool":             "redis.clients.jedis.JedisSentinelPool",
	"ShardedJedisPool":              "redis.clients.jedis.ShardedJedisPool",
	"JedisPooled":                   "redis.clients.jedis.JedisPooled",
	"UnifiedJedis":                  "redis.clients.jedis.UnifiedJedis",
	"JedisCluster":                  "redis.clients.jedis.JedisCluster",
	"Redisson":                      "org.redisson.Redisson",
	"RedissonClient":                "org.redisson.api.RedissonClient",
	"RedisClient":                   "io.lettuce.core.RedisClient",
	"StatefulRedisConnection":       "io.lettuce.core.api.StatefulRedisConnection",
	"RedisCommands":                 "io.lettuce.core.api.sync.RedisCommands",
}

func (x *index) isClient(typ *node) bool { return clients[typ.Simple()] != "" && x.class(typ) == nil }
