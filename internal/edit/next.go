package edit

import (
	"slices"

	"configui/internal/compose"
	"configui/internal/message"
)

// The files in which a framework keeps a copy of the settings, and which it reads in place of the env file.
const (
	SymfonyCache = ".env.local.php"
	LaravelCache = "bootstrap/cache/config.php"
)

// NextStep says what makes the app read the saved file.
func (s *Snapshot) NextStep() message.Text {
	switch {
	case s.Cache == SymfonyCache:
		return message.New("Run `composer dump-env prod`, because Symfony reads .env.local.php instead of this file.")
	case s.Cache == LaravelCache:
		return message.New("Run `php artisan config:cache`, because Laravel has cached the old settings.")
	case s.Compose != nil && len(s.Compose.Services) > 0 && !s.Compose.Partial:
		return s.composeStep()
	case s.isReadBy("compose"), s.Compose != nil && s.Compose.Partial:
		return s.composeUp("up -d")
	}
	return s.hostStep()
}

// NextStep is that of the saved file, unless no change would reach the app.
func (r *Review) NextStep() message.Text {
	s := r.After
	holdsForAll := func(test func(key string) bool) bool {
		fails := func(d Difference) bool { return s.Schema.Field(d.Key) == nil || !test(d.Key) }
		return r.Before.InEffect() && len(r.Differences) > 0 && !slices.ContainsFunc(r.Differences, fails)
	}
	staysOutside := func(key string) bool { return s.dependsOnCompose() && s.composeReadsFile() && s.isUnused(key) }
	isLost := func(key string) bool { return s.isHiddenByLayer(key) || staysOutside(key) && !s.mayRunOnHost() }
	switch {
	case holdsForAll(isLost):
		return message.New("The app gets nothing new from this save, so there is nothing to restart.")
	case holdsForAll(staysOutside):
		return message.New("No container needs a restart. If the app runs outside Compose: {0}", s.hostStep())
	}
	return s.NextStep()
}

// isHiddenByLayer reports whether a later file sets a key, and Compose has no use for this file's value either.
func (s *Snapshot) isHiddenByLayer(key string) bool {
	_, overridden := s.overridingLayer(key)
	return overridden && (s.Compose == nil || s.isUnused(key))
}

func (s *Snapshot) isReadBy(loader string) bool {
	return !s.LoadersAssumed && slices.Contains(s.Loaders.Names(), loader)
}

func (s *Snapshot) composeUp(arguments string) message.Text {
	return message.New("Run `{0}` to apply the settings. `docker compose restart` does not read the file again.", s.Compose.Command(arguments))
}

func (s *Snapshot) composeStep() message.Text {
	reads, runsApp := s.composeReadsFile(), s.Setup.AppInCompose()
	isBuildArgument := func(use compose.Use) bool { return use.Field == "build" && s.written(use.Key).set }
	switch {
	case reads && !runsApp && s.mayRunOnHost():
		return message.New("Run `{0}` for the services that the app needs. {1}", s.Compose.Command("up -d"), s.hostStep())
	case reads && s.Compose.Interpolates() && slices.ContainsFunc(s.Compose.Uses, isBuildArgument):
		return s.composeUp("up -d --build")
	case reads:
		return s.composeUp("up -d")
	case s.Compose.IsMounted():
		return message.New("Run `{0}`. The file is mounted, so Compose does not notice by itself that it has changed.", s.Compose.Command("up -d --force-recreate"))
	case s.isBuiltIn():
		return message.New("{0} Compose does not read this file, so a container has it only if its image is built again with it.", s.hostStep())
	case runsApp && !s.mayRunOnHost():
		return message.New("{0} does not read this file, so no container gets these settings. Add `env_file: {1}` to the app's service there.", s.composeName(), s.Compose.Target)
	}
	return s.hostStep()
}

func (s *Snapshot) hostStep() message.Text {
	switch {
	case s.isReadBy("docker"):
		return message.New("Remove the container and run it again. `docker restart` does not read the file again.")
	case s.isReadBy("php"), s.isReadBy("symfony"):
		return message.New("The app reads the file at its next request. Restart any workers that keep running.")
	case s.isReadBy("node-expand"), s.isReadBy("node-expand-1000"):
		return message.New("Restart the app. Build it again if a changed setting is used in the browser.")
	case s.isReadBy("shell"):
		return message.New("Source the file again, then restart the app.")
	}
	return message.New("Restart the app so that it reads the file.")
}
