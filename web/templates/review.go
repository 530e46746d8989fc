package templates

import (
	"context"

	"configui/internal/edit"
	"configui/internal/setup"
	"configui/web/views"
)

func reviewTitle(ctx context.Context, frame views.Frame, review views.Review) string {
	switch draft := review.Draft; {
	case draft.Imported:
		return t(ctx, "Review the import")
	case draft.Undo != "":
		return t(ctx, "Review the undo")
	case draft.Restore != "":
		return t(ctx, "Review the restore")
	}
	return t(ctx, "Review {0}", frame.File)
}

func canSave(frame views.Frame, review views.Review) bool {
	isWritable := !frame.DownloadOnly && review.ReadOnly.IsZero()
	return isWritable && hasWork(frame, review) && !review.Objects(edit.Refused)
}

func hasWork(frame views.Frame, review views.Review) bool {
	asked := len(review.Differences) + len(review.Objections) + len(review.Draft.KeepDefaults)
	return asked > 0 || !frame.Exists || review.Draft.Sync || review.Finishing
}

func changeTitle(ctx context.Context, change views.Change) string {
	switch {
	case change.Generated:
		return t(ctx, "Generated")
	case change.IsReplaced():
		return t(ctx, "Replaced")
	case change.Cause == setup.Unused:
		return t(ctx, "Not in use")
	case change.Kind == edit.Added:
		return t(ctx, "Added")
	case change.Kind == edit.Removed:
		return t(ctx, "Removed")
	case change.Kind == edit.Repaired:
		return t(ctx, "Repaired")
	}
	return t(ctx, "Changed")
}

// followsTitle says why a key changes that the person did not name.
func followsTitle(ctx context.Context, change views.Change) string {
	switch change.Cause {
	case setup.FollowsKey:
		return t(ctx, "Follows {0}", change.Follows)
	case setup.FollowsAddress:
		return t(ctx, "Follows the address")
	}
	return ""
}

func downloadTitle(ctx context.Context, review views.Review) string {
	if format := review.Format(); format.Name != "" {
		return t(ctx, "Download as {0}", format.Title)
	}
	return t(ctx, "Download")
}

func saveAndFinishTitle(ctx context.Context, frame views.Frame) string {
	if frame.Command != "" {
		return t(ctx, "Save and start {0}", frame.Command)
	}
	return t(ctx, "Save and close")
}

// finishedTitle claims nothing where nothing was saved.
func finishedTitle(ctx context.Context, frame views.Frame) string {
	if frame.DownloadOnly {
		return t(ctx, "Closed")
	}
	return t(ctx, "All done")
}
