package main

import (
	"errors"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"configui/internal/envfile"
)

// readValue takes all of a pipe but its last line end, or one line from a terminal.
func (a *app) readValue() (string, error) {
	if isTerminal(a.stdin) {
		return a.readUnseen(a.stdin.(*os.File))
	}
	raw, err := io.ReadAll(io.LimitReader(a.stdin, envfile.MaxValueSize+int64(len("\r\n"))+1))
	value, hadLineEnd := strings.CutSuffix(string(raw), "\n")
	if hadLineEnd {
		value = strings.TrimSuffix(value, "\r")
	}
	switch {
	case err != nil:
		return "", err
	case len(raw) == 0: // most likely the command before the pipe failed, and a stored secret would be wiped
		return "", refused(sentence("Standard input is empty. To empty a value, set KEY= instead."))
	case len(value) > envfile.MaxValueSize:
		return "", envfile.ValueTooLarge()
	}
	return value, nil
}

// readUnseen reads in raw mode, where Ctrl-C is a key: a signal would leave the terminal without its echo.
func (a *app) readUnseen(terminal *os.File) (string, error) {
	before, err := term.MakeRaw(int(terminal.Fd()))
	if err != nil {
		return "", err
	}
	defer term.Restore(int(terminal.Fd()), before) //nolint:errcheck // a terminal that has gone needs no restoring
	value, err := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{terminal, a.stderr}, "").ReadPassword("Value (not shown): ")
	if errors.Is(err, io.EOF) {
		return "", refused(sentence("Nothing was written."))
	}
	return value, err
}

// readFile reads a file, or standard input for "-". It reads one byte past the limit, so that the limit is seen to be passed.
func (a *app) readFile(path string) ([]byte, error) {
	from := a.stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		from = file
	}
	return io.ReadAll(io.LimitReader(from, envfile.MaxFileSize+1))
}
