package actions

import (
	"path/filepath"

	"configui/internal/edit"
	"configui/internal/locale"
	"configui/internal/message"
	"configui/web/views"
)

func (r *request) frame(snapshot *edit.Snapshot) views.Frame {
	frame := r.bareFrame()
	frame.Project, frame.DownloadOnly = snapshot.Names.Project, snapshot.DownloadOnly
	frame.File, frame.Path, frame.Exists = filepath.Base(snapshot.Names.Env), r.Path, snapshot.Exists
	frame.Loaders = snapshot.Loaders
	frame.CanFinish, frame.Command = r.Finish != nil, r.Command
	frame.CanCompare, frame.HasComposeChoice = len(r.siblings()) > 0, len(r.composeFiles(snapshot).Available) > 0
	if r.Files != nil {
		frame.OneOfMany = snapshot.Names.Env
	}
	frame.Downloaded = snapshot.DownloadOnly && r.Form.Has("downloaded")
	if frame.Project == "" {
		frame.Project = locale.Of(r.ctx).Say(message.New("Settings generator"))
	}
	return frame
}
