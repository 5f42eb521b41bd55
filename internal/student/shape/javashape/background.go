package javashape

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/java/syntax"
)

// runInBackground writes what Spring would do for a method with @Async or @Scheduled. Spring does nothing
// unless the project turns that on, so where that is not to be seen there is no telling, and it refuses.
func (k *kept) runInBackground(method *node) {
	annotation := method.Annotated("Async", "Scheduled")
	if annotation == nil || !method.Is(syntax.Method) {
		return
	}
	write, enabler := k.makeAsync, "EnableAsync"
	if annotation.Simple() == "Scheduled" {
		write, enabler = k.schedule, "EnableScheduling"
	}
	isEnabled := first(k.mentioning("@"+enabler), func(class *node) bool { return class.Annotated(enabler) != nil }) != nil
	isPlain := method.TypeName() == "void" && method.The(syntax.Body) != nil && !method.Has("static") && !method.Has("private") || enabler == "EnableScheduling"
	if !isEnabled || !isPlain || !method.Parent.IsComponent() || !write(method, annotation) {
		k.refuse(annotation.Problem("java.only-spring", "name", "@"+annotation.Simple()))
	}
}

// makeAsync moves a method's body to another, which it calls on a new thread. The class's own
// calls go straight to the body, since they do not pass through Spring's proxy.
func (k *kept) makeAsync(method, _ *node) bool {
	const direct = "$direct"
	var declared, names []string
	for _, p := range parameters(method) {
		declared, names = append(declared, oneLine(p.Text())), append(names, p.Name)
	}
	body := method.The(syntax.Body)
	heading := method.File.Text[method.Start:body.Start]
	k.editsOf(method).Insert(body.Start, fmt.Sprintf(
		"{ new Thread(() -> { try { %[1]s(%[2]s); } catch (Exception $e) { $e.printStackTrace(); } }).start(); } private void %[1]s(%[3]s) %[4]s",
		method.Name+direct, strings.Join(names, ", "), strings.Join(declared, ", "), oneLine(heading[strings.LastIndex(heading, ")")+1:])))
	for n := range method.Parent.Walk() {
		if n.Calls(method.Name) && (n.Receiver() == nil || n.Receiver().Text() == "this") && len(n.All(syntax.Argument)) == len(names) {
			k.editsOf(n).Insert(n.The(syntax.Callee).End, direct)
		}
	}
	return !method.Has("synchronized")
}

// schedule has the bean start a timer when it is made. As in Spring, a turn that throws does not end it.
func (k *kept) schedule(method, annotation *node) bool {
	given := map[string]string{}
	for _, each := range annotation.Each(syntax.Assignment) {
		name := each.Children[0].Name
		if !slices.Contains([]string{"fixedRate", "fixedDelay", "initialDelay", "timeUnit"}, name) {
			return false
		}
		given[name] = oneLine(each.Children[1].Text())
		k.walk(each.Children[1])
	}
	period := cmp.Or(given["fixedRate"], given["fixedDelay"])
	k.editsOf(method).Insert(method.The(syntax.Body).End, fmt.Sprintf(
		" @PostConstruct void %[1]s$schedule() { java.util.concurrent.Executors.newSingleThreadScheduledExecutor().scheduleWithFixedDelay("+
			"() -> { try { %[1]s(); } catch (Exception $e) { $e.printStackTrace(); } }, %s, %s, %s); }",
		method.Name, cmp.Or(given["initialDelay"], "0"), period, cmp.Or(given["timeUnit"], "java.util.concurrent.TimeUnit.MILLISECONDS")))
	return period != ""
}

func oneLine(code string) string { return strings.Join(strings.Fields(code), " ") }
