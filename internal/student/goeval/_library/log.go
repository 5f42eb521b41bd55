// Package log prints no time of day, since the run's log has its own.
package log

import "fmt"

func Print(v ...any)                 { line(fmt.Sprint(v...)) }
func Println(v ...any)               { line(fmt.Sprintln(v...)) }
func Printf(format string, v ...any) { line(fmt.Sprintf(format, v...)) }

func line(text string) {
	if text == "" || text[len(text)-1] != '\n' {
		text += "\n"
	}
	fmt.Print(text)
}
