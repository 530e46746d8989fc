package project

import (
	"os"
	"path"
	"slices"

	"configui/internal/compose"
	"configui/internal/fields"
	"configui/internal/secret"
)

// copiesOfSamples finds the published secrets that the files which Compose mounts spell out too.
func (v *composeView) copiesOfSamples(project *compose.Project) []compose.Copy {
	if v.options.Public {
		return nil
	}
	var samples map[string]bool
	var copies []compose.Copy
	for _, service := range project.Services {
		for _, mount := range service.Mounts {
			for _, file := range v.settingsFilesAt(mount) {
				if samples == nil {
					samples = publishedSecrets(project, v.template.schema.wait())
				}
				raw, _ := readFile(v.resolve(file))
				copies = append(copies, compose.CopiesIn(service.Name, file, string(raw), samples)...)
			}
		}
	}
	return copies
}

func publishedSecrets(project *compose.Project, schema *fields.Schema) map[string]bool {
	samples := map[string]bool{}
	for _, f := range schema.Fields {
		if !f.Secret {
			continue
		}
		samples[f.Default], samples[secret.Password(f.Default)] = true, true
		for _, use := range project.UsesOf(f.Key) {
			samples[use.Fallback] = true
		}
	}
	return samples
}

// settingsFilesAt lists the project's own settings files that a mount is, or has directly in it.
func (v *composeView) settingsFilesAt(mount compose.Mount) []string {
	// A folder with more entries holds source code or data, and so does one with the edited file in it.
	const mostEntries = 24
	source := v.resolve(mount.Source)
	if !mount.Bind || isWithin(source, v.EnvPath) || !isWithin(v.root(), source) {
		return nil
	}
	if isSettingsFile(mount.Source) {
		return []string{mount.Source}
	}
	if info, err := os.Stat(source); err != nil || !info.IsDir() {
		return nil
	}
	folder, err := os.Open(source)
	if err != nil {
		return nil
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(mostEntries + 1)
	if len(names) > mostEntries {
		return nil
	}
	var files []string
	for _, name := range slices.Sorted(slices.Values(names)) {
		if isSettingsFile(name) {
			files = append(files, path.Join(mount.Source, name))
		}
	}
	return files
}

func isSettingsFile(name string) bool {
	switch path.Ext(name) {
	case ".yml", ".yaml", ".json", ".toml", ".ini", ".conf", ".cnf", ".cfg", ".xml", ".properties", ".sql", ".sh", ".php", ".py", ".js":
		return true
	}
	return false
}
