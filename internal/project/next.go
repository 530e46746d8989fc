package project

import (
	"path/filepath"
	"slices"

	"configui/internal/edit"
	"configui/internal/message"
)

// NextStep says what makes the app read the saved file.
func (p *Files) NextStep(s *edit.Snapshot) message.Text {
	reads := func(loader string) bool { return !s.LoadersAssumed && slices.Contains(s.Loaders.Names(), loader) }
	has := func(name string) bool {
		return firstPresent(filepath.Dir(p.EnvPath), filepath.FromSlash(name)) != ""
	}
	switch {
	case has(".env.local.php"):
		return message.New("Run `composer dump-env prod`, because Symfony reads .env.local.php instead of this file.")
	case has("bootstrap/cache/config.php"):
		return message.New("Run `php artisan config:cache`, because Laravel has cached the old settings.")
	case reads("compose"):
		return message.New("Run `docker compose up -d` to apply the settings. `docker compose restart` does not read the file again.")
	case reads("docker"):
		return message.New("Remove the container and run it again. `docker restart` does not read the file again.")
	case reads("php"), reads("symfony"):
		return message.New("The app reads the file at its next request. Restart any workers that keep running.")
	case reads("node-expand"):
		return message.New("Restart the app. Build it again if a changed setting is used in the browser.")
	case reads("shell"):
		return message.New("Source the file again, then restart the app.")
	}
	return message.New("Restart the app so that it reads the file.")
}
