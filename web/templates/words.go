package templates

import (
	"context"

	"configui/web/views"
)

// words are the sentences that the scripts put on the page, gaps unfilled. dom.js has the same list as a type.
type words struct {
	NotSet         string `json:"notSet"`
	Empty          string `json:"empty"`
	Kept           string `json:"kept"`
	NoPassword     string `json:"noPassword"`
	NoChanges      string `json:"noChanges"`
	OneChange      string `json:"oneChange"`
	Changes        string `json:"changes"`
	Downloaded     string `json:"downloaded"`
	Step           string `json:"step"`
	Matches        string `json:"matches"`
	Show           string `json:"show"`
	Hide           string `json:"hide"`
	Edit           string `json:"edit"`
	Stored         string `json:"stored"`
	Revert         string `json:"revert"`
	Reset          string `json:"reset"`
	Clear          string `json:"clear"`
	Unset          string `json:"unset"`
	Other          string `json:"other"`
	Explain        string `json:"explain"`
	References     string `json:"references"`
	ConfirmDiscard string `json:"confirmDiscard"`
	Copied         string `json:"copied"`
	Testing        string `json:"testing"`
}

func scriptWords(ctx context.Context) words {
	return words{
		NotSet:         t(ctx, "Not set"),
		Empty:          t(ctx, "Empty"),
		Kept:           t(ctx, "Set. Type to replace it."),
		NoPassword:     t(ctx, "No password"),
		NoChanges:      changesTitle(ctx, 0),
		OneChange:      changesTitle(ctx, 1),
		Changes:        t(ctx, "{0} unsaved changes"),
		Step:           t(ctx, "Step {0} of {1}"),
		Matches:        t(ctx, "Settings found: {0}"),
		Downloaded:     t(ctx, "Downloaded"),
		Copied:         t(ctx, "Copied"),
		Stored:         t(ctx, "Stored:"),
		Other:          actionTitle(ctx, views.Other, ""),
		Explain:        t(ctx, "Where it comes from"),
		Show:           t(ctx, "Show"),
		Hide:           t(ctx, "Hide"),
		Edit:           t(ctx, "Edit"),
		Revert:         actionTitle(ctx, views.Revert, ""),
		Reset:          actionTitle(ctx, views.Reset, "{0}"),
		Clear:          actionTitle(ctx, views.Clear, ""),
		Unset:          actionTitle(ctx, views.Unset, ""),
		References:     t(ctx, "Read ${NAME} as a reference to another setting"),
		ConfirmDiscard: t(ctx, "Discard your unsaved changes?"),
		Testing:        t(ctx, "Testing…"),
	}
}
