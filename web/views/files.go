package views

import (
	"configui/internal/edit"
	"configui/internal/message"
)

// File is one of a project's env files, in the switcher.
type File struct {
	Name, Template   string
	Home             string // its editor's path
	Exists           bool
	Errors, Warnings int
	Failure          message.Text // why it cannot be opened
}

// Compare is the file beside another.
type Compare struct {
	edit.Comparison
	Others  []string
	Other   string
	Failure message.Text
}

// ComposeFiles are those that a project has, and those that are in use.
type ComposeFiles struct {
	Available, InUse []string
	Chosen           bool // by a person, and not by Compose's own rules
}
