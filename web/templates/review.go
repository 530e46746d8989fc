package templates

import (
	"context"

	"configui/internal/edit"
	"configui/web/views"
)

func reviewTitle(ctx context.Context, frame views.Frame, review views.Review) string {
	switch draft := review.Draft; {
	case draft.Import != nil:
		return t(ctx, "Review the import")
	case draft.Undo != "":
		return t(ctx, "Review the undo")
	case draft.Restore != "":
		return t(ctx, "Review the restore")
	}
	return t(ctx, "Review {0}", frame.File)
}

func canSave(frame views.Frame, review views.Review) bool {
	hasWork := !frame.Exists || len(review.Differences)+len(review.Objections) > 0 || review.Draft.Sync || review.Finishing
	return hasWork && !frame.DownloadOnly && review.ReadOnly.IsZero() && !review.Objects(edit.Refused)
}

func closeMode(review views.Review) string {
	if review.IsOutdated() {
		return "reload"
	}
	return ""
}
