package templates

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"strings"

	"configui/internal/edit"
	"configui/web/views"
)

// The icons, as paths in a square of 24.
const (
	checkIcon   = "M5 12.5l4.5 4.5L19 7.5"
	plusIcon    = "M12 5v14M5 12h14"
	warningIcon = "M12 5v9M12 19v.1"
)

func firstRunTitle(ctx context.Context, app string) string {
	if app == "" {
		return t(ctx, "Set up your app")
	}
	return t(ctx, "Set up {0}", app)
}

func firstRunLead(ctx context.Context, frame views.Frame, screen *views.FirstRun) string {
	switch {
	case frame.Offline:
		return t(ctx, "This makes your {0} here in the browser. Nothing that you type is sent anywhere.", frame.File)
	case frame.DownloadOnly:
		return t(ctx, "This makes a {0} for you to download. Nothing is saved here.", frame.File)
	case !screen.HasAddress && len(screen.Steps[0]) == 0:
		return t(ctx, "There is nothing that you have to fill in. You can change any setting later.")
	}
	return t(ctx, "configui fills in what it can, and asks for the rest. You can change any setting later.")
}

func madeTitle(ctx context.Context, screen *views.FirstRun) string {
	switch screen.Secrets {
	case 0:
		return t(ctx, "Linked values follow")
	case 1:
		return t(ctx, "1 secret made")
	}
	return t(ctx, "{0} secrets made", screen.Secrets)
}

func followedTitle(ctx context.Context, count int) string {
	if count == 1 {
		return t(ctx, "1 address follows")
	}
	return t(ctx, "{0} addresses follow", count)
}

func featuresTitle(ctx context.Context, features []*views.Feature) string {
	on := 0
	for _, feature := range features {
		if feature.On {
			on++
		}
	}
	if on == 0 {
		return t(ctx, "Optional features")
	}
	return t(ctx, "Optional features: {0} on", on)
}

func featureNames(features []*views.Feature) string {
	var names []string
	for _, feature := range features {
		names = append(names, feature.Name)
	}
	return strings.Join(names, ", ")
}

func keysOf(rows []*views.Row) []string {
	var keys []string
	for _, row := range rows {
		keys = append(keys, row.Key())
	}
	return keys
}

func switchValue(feature *views.Feature) string {
	if feature.On {
		return "off " + feature.Name
	}
	return "on " + feature.Name
}

func createTitle(ctx context.Context, frame views.Frame) string {
	switch {
	case frame.DownloadOnly:
		return t(ctx, "Download {0}", frame.File)
	case frame.Exists:
		return t(ctx, "Save {0}", frame.File)
	}
	return t(ctx, "Create {0}", frame.File)
}

func openTitle(ctx context.Context, open []edit.Problem) string {
	switch {
	case len(open) == 0:
		return ""
	case len(open) > 1:
		return t(ctx, "{0} answers are still needed.", len(open))
	case open[0].Key == "" || len(open[0].Involved) > 1:
		return t(ctx, "1 answer is still needed.")
	}
	return t(ctx, "{0} is still needed.", open[0].Key)
}

func lastTitle(ctx context.Context, frame views.Frame, last views.Last) string {
	app := cmp.Or(last.App, t(ctx, "Your app"))
	switch {
	case !last.IsReady():
		return t(ctx, "{0} is not ready yet", app)
	case last.Stopped && frame.Command != "":
		return t(ctx, "{0} is starting", app)
	}
	return t(ctx, "{0} is ready to start", app)
}

func lastLead(ctx context.Context, frame views.Frame, last views.Last) string {
	switch {
	case len(last.Needed) > 0 && frame.DownloadOnly:
		return t(ctx, "These still need an answer.")
	case len(last.Needed) > 0:
		return t(ctx, "{0} is saved, but these still need an answer.", frame.File)
	case frame.DownloadOnly:
		return t(ctx, "The secrets exist only on this page, so keep the file.")
	case last.Stopped:
		return t(ctx, "{0} is saved, and configui has stopped.", frame.File)
	}
	return t(ctx, "Its settings are saved in {0}.", frame.File)
}

// groupName is an id that a group of questions keeps while its rows come and go, so that the focus can stay in it.
func groupName(group *views.Group) string {
	return fmt.Sprintf("q-%x", crc32.ChecksumIEEE([]byte(group.Title)))
}
