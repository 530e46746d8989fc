package store

import (
	"path/filepath"
	"slices"
	"strings"

	"configui/internal/envfile"
	"configui/internal/message"
)

type loaderChoice struct {
	loaders envfile.Loaders
	basis   message.Text
	assumed bool
}

func chosen(loaders envfile.Loaders) loaderChoice {
	return loaderChoice{loaders: loaders, basis: message.New("Your choice.")}
}

// currentLoaders goes by a flag, else the remembered choice, else the project's files. p.mu is held.
func (p *Project) currentLoaders() loaderChoice {
	if len(p.pinned.loaders) > 0 {
		return p.pinned
	}
	if names := p.state().loaders(); len(names) > 0 {
		if loaders, err := envfile.Named(names...); err == nil {
			return chosen(loaders)
		}
	}
	for _, folder := range slices.Compact([]string{filepath.Dir(p.EnvPath), filepath.Dir(p.TemplatePath)}) {
		var files, names []string
		for _, s := range signsIn(folder) {
			files, names = append(files, s.file), append(names, s.loader)
		}
		if loaders, err := envfile.Named(names...); err == nil && len(names) > 0 {
			return loaderChoice{loaders: loaders, basis: message.New("Found {0}.", strings.Join(slices.Compact(files), ", "))}
		}
	}
	return loaderChoice{envfile.Common(), message.New("No sign of a loader was found, so values are written for all the common ones."), true}
}

// ChooseLoaders says which loaders read the file, or with no names leaves it to the project's files
// again. The choice is remembered; where it cannot be, it holds until configui stops.
func (p *Project) ChooseLoaders(names []string) error {
	var loaders envfile.Loaders
	if len(names) > 0 {
		var err error
		if loaders, err = envfile.Named(names...); err != nil {
			return err
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.pinned = loaderChoice{}
	if p.state().rememberLoaders(loaders.Names()) != nil {
		p.pinned = loaderChoice{loaders: loaders, basis: message.New("Your choice, until configui stops.")}
	}
	return nil
}

// NextStep says what makes the app read the saved file.
func (p *Project) NextStep(s *Snapshot) message.Text {
	reads := func(loader string) bool { return !s.loadersAssumed && slices.Contains(s.Loaders.Names(), loader) }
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
		return message.New("Remove the container and run it anew. `docker restart` does not read the file again.")
	case reads("php"), reads("symfony"):
		return message.New("The app reads the file at its next request. Restart any workers that keep running.")
	case reads("node-expand"):
		return message.New("Restart the app. Build it again if a changed setting is used in the browser.")
	case reads("shell"):
		return message.New("Source the file again, then restart the app.")
	}
	return message.New("Restart the app so that it reads the file.")
}
