// Package log prints no time of day, since the run's log has its own.
package log

import (
	"fmt"

	"locklab/host"
)

func Print(v ...any)                 { line(fmt.Sprint(v...)) }
func Println(v ...any)               { line(fmt.Sprintln(v...)) }
func Printf(format string, v ...any) { line(fmt.Sprintf(format, v...)) }

func line(text string) {
	if text == "" || text[len(text)-1] != '\n' {
		text += "\n"
	}
	fmt.Print(text)
}

func Fatal(v ...any)                 { host.Fatal(fmt.Sprint(v...)) }
func Fatalln(v ...any)               { Fatal(v...) }
func Fatalf(format string, v ...any) { Fatal(fmt.Sprintf(format, v...)) }
func Panic(v ...any)                 { panic(fmt.Sprint(v...)) }
func Panicf(format string, v ...any) { panic(fmt.Sprintf(format, v...)) }
