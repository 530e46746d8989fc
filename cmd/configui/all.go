package main

import (
	"slices"

	"configui/internal/edit"
	"configui/internal/store"
)

// initAll sets up every file that nobody has set up yet. The others only follow.
func (a *app) initAll(e edit.Edit, flags editFlags) error {
	workspace, err := store.OpenWorkspace(a.options)
	if err != nil {
		return err
	}
	var batch store.Batch
	out := newPage(a.stdout)
	for _, member := range workspace.Members {
		switch snapshot, err := member.Load(); {
		case err != nil:
			out.add(yellow, "skipped  ").addAbout(member.Name, err.Error())
		case !snapshot.Exists || snapshot.Committed && flags.force:
			batch.Add(member, shareOf(e, snapshot))
		case snapshot.Committed:
			out.add(yellow, "skipped  ").addAbout(member.Name, "It comes with the app, and git tracks it. Add --force to set it up.")
		default:
			out.add(faint, "exists   ").line(bold, member.Name)
			batch.Add(member, edit.Edit{})
		}
	}
	return a.saveAll(&batch, flags, out)
}

// setAll makes each change in the first file whose template has the key, and lets the other files follow.
func (a *app) setAll(e edit.Edit, flags editFlags) error {
	workspace, err := store.OpenWorkspace(a.options)
	if err != nil {
		return err
	}
	var batch store.Batch
	left := e.Changes
	for _, member := range workspace.Members {
		snapshot, err := member.Load()
		if err != nil || !snapshot.Exists {
			continue
		}
		share := shareOf(e, snapshot)
		share.Changes = slices.DeleteFunc(slices.Clone(left), func(c edit.Change) bool { return snapshot.Schema.Field(c.Key) == nil })
		left = slices.DeleteFunc(slices.Clone(left), func(c edit.Change) bool { return snapshot.Schema.Field(c.Key) != nil })
		batch.Add(member, share)
	}
	if len(left) > 0 {
		position := slices.IndexFunc(e.Changes, func(c edit.Change) bool { return c.Key == left[0].Key }) + 1
		return refused(sentence("No existing file's template has the key of argument %v. 'configui files' lists the files, and 'configui init --all' creates them.", position))
	}
	return a.saveAll(&batch, flags, newPage(a.stdout))
}

// shareOf leaves the address out for a file that has no use for one.
func shareOf(e edit.Edit, snapshot *edit.Snapshot) edit.Edit {
	if !snapshot.Setup.HasAddress() {
		e.URL = ""
	}
	return e
}

func (a *app) saveAll(batch *store.Batch, flags editFlags, out *page) error {
	for i := range batch.Files {
		batch.Files[i].Edit.ForceAll = flags.force
	}
	submit := batch.Save
	if flags.dryRun {
		submit = batch.Review
	}
	if err := submit(); err != nil {
		return err
	}
	if at := slices.IndexFunc(batch.Files, func(f edit.FileEdit) bool { return len(f.Review.Objections) > 0 }); at >= 0 {
		if err := newPage(a.stderr).line(bold, batch.Files[at].Name).print(); err != nil {
			return err
		}
		return a.printObjections(batch.Files[at].Review)
	}
	changed := false
	for i, f := range batch.Files {
		if !f.Review.ChangesFile {
			continue
		}
		// What is left to do depends on the files that were saved after this one.
		if latest, err := batch.Projects[i].Load(); err == nil && !flags.dryRun {
			f.Review.After = latest
		}
		if changed {
			out.line(plain, "")
		}
		out.line(bold, f.Name).addOutcome(batch.Projects[i], f.Edit, f.Review)
		changed = true
	}
	if !changed {
		out.line(plain, "Nothing changed.")
	}
	return out.print()
}
