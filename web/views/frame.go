package views

import (
	"configui/internal/envfile"
	"configui/internal/message"
	"configui/web/form"
)

// Frame is what every page has around its content. Before sign-in it holds the Prefix alone.
type Frame struct {
	Prefix                       string
	Home                         string // the signed-in pages' path, ending in a slash
	Project                      string
	File, Path                   string
	Exists                       bool
	Loaders                      envfile.Loaders
	DownloadOnly                 bool
	Offline                      bool   // the generator, whose own file holds the styles and scripts
	Downloaded                   bool   // the draft has been, and has not changed since
	OneOfMany                    string // the file's path in the project, if others are served too
	CanCompare, HasComposeChoice bool
	CanFinish                    bool
	Command                      string // the program that Finish starts
}

// SignIn is the form for the token. It carries what was typed before the session ran out.
type SignIn struct {
	Why, Advice message.Text
	Draft       form.Draft
	Import      []form.Input // what was being imported
	InDialog    bool         // over the editor, whose rows may hold more than the Draft
	File        string       // the ID of the env file that the draft is for
	Next        string       // the page to go on to, under Home
}
