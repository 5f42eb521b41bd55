// Each other file here is a program, with one function that is named after it. The
// evaluator runs them one at a time, and must print what this command prints.
package main

import "fmt"

func main() {
	for name, program := range map[string]func(){
		"numbers": numbers, "text": text, "collections": collections, "control": control, "methods": methods,
		"panics": panics, "generics": generics, "printing": printing, "library": library, "startup": startup,
		"misuse": misuse,
	} {
		fmt.Printf("\f%s\n", name)
		program()
	}
}
