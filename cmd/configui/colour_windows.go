package main

import (
	"io"
	"os"

	"golang.org/x/sys/windows"
)

// enableColour asks a console to take ANSI sequences, and reports whether it will.
func enableColour(terminal io.Writer) bool {
	console := windows.Handle(terminal.(*os.File).Fd())
	var mode uint32
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
