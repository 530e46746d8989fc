package project

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"configui/internal/compose"
	"configui/internal/fields"
	"configui/internal/message"
)

// composeChoiceFile is where a file's state folder keeps the chosen Compose files: a line each, relative to the edited file.
const composeChoiceFile = "compose"

// chosenCompose gives the files of --compose, or else the remembered ones, or nil. p.mu is held.
func (p *Files) chosenCompose() []string {
	var files []string
	for _, file := range p.options.Compose {
		files = append(files, p.relative(p.options.absolute(file)))
	}
	if files != nil || p.EnvPath == "" {
		return files
	}
	for line := range strings.Lines(string(p.stateOf(p.EnvPath).Read(composeChoiceFile))) {
		if file := within(filepath.Dir(p.EnvPath), strings.TrimSuffix(line, "\n")); exists(file) {
			files = append(files, p.relative(file))
		}
	}
	return files
}

// standInCompose is for a folder with no Compose file of a usual name. It gives the project of the sample that is to
// be copied to one, of the file for production, or of a folder such as docker/, if that has a use for the edited file.
func (v *composeView) standInCompose() *compose.Project {
	f := v.folderAt(filepath.Dir(v.EnvPath))
	for _, marks := range [][]string{{"example", "sample", "template", "dist"}, {"prod", "production", "selfhost", "selfhosted"}} {
		at := slices.IndexFunc(f.list().others, func(name string) bool { return isMarkedCompose(name, marks) })
		if at < 0 {
			continue
		}
		project, _ := v.loadFiles([]string{v.relative(f.join(f.others[at]))}, "", true)
		isUsed := func(field *fields.Field) bool { return len(project.UsesOf(field.Key)) > 0 }
		if project.Names(v.target) || project.Interpolates() && slices.ContainsFunc(v.template.schema.wait().Fields, isUsed) {
			return project
		}
	}
	for _, name := range deployFolders {
		if !slices.Contains(f.folders, name) {
			continue
		}
		if files := v.filesIn(v.relative(f.join(name))); files != nil {
			if project, _ := v.loadFiles(files, "", true); project.Names(v.target) {
				return project
			}
		}
	}
	return nil
}

// isMarkedCompose reports whether a name is a usual one for a Compose file, but for one of some words.
func isMarkedCompose(name string, marks []string) bool {
	if !strings.Contains(name, "compose") {
		return false
	}
	words := slices.DeleteFunc(strings.Split(strings.ReplaceAll(name, "-", "."), "."), func(word string) bool { return word == "docker" || word == "podman" })
	rest := strings.Join(slices.DeleteFunc(words, func(word string) bool { return slices.Contains(marks, word) }), ".")
	return rest == "compose.yml" || rest == "compose.yaml"
}

// ComposeChoices lists the Compose files in the edited file's folder and in the usual folders for them below it,
// and those that were chosen in place of Compose's own choice.
func (p *Files) ComposeChoices() (available, chosen []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	chosen = p.chosenCompose()
	available = slices.Clone(chosen)
	folders := []string{p.options.Dir, filepath.Dir(p.EnvPath), filepath.Dir(p.TemplatePath)}
	for _, name := range deployFolders {
		deploy := filepath.Join(filepath.Dir(p.EnvPath), name)
		folders = append(folders, deploy, filepath.Join(deploy, "prod"), filepath.Join(deploy, "production"))
	}
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			if entry.Type().IsRegular() && compose.IsFileName(entry.Name()) {
				available = append(available, p.relative(filepath.Join(folder, entry.Name())))
			}
		}
	}
	// The shorter name first, as a base file comes before its overrides.
	slices.SortFunc(available, func(a, b string) int {
		return strings.Compare(strings.TrimSuffix(a, filepath.Ext(a))+"\x00"+a, strings.TrimSuffix(b, filepath.Ext(b))+"\x00"+b)
	})
	return slices.Compact(available), chosen
}

// ChooseCompose says which of the available Compose files are in use, in order, or with none leaves that to Compose again.
// The choice is remembered; where it cannot be, it holds until configui stops.
func (p *Files) ChooseCompose(files []string) error {
	available, _ := p.ComposeChoices()
	var lines strings.Builder
	for _, file := range files {
		if !slices.Contains(available, file) {
			return message.New("That is not one of this project's Compose files.")
		}
		relative, err := filepath.Rel(filepath.Dir(p.EnvPath), p.resolve(file))
		if err != nil {
			relative = p.resolve(file)
		}
		lines.WriteString(relative + "\n")
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.options.Compose = nil
	if p.stateOf(p.EnvPath).Write(composeChoiceFile, []byte(lines.String())) != nil {
		p.options.Compose = files
	}
	return nil
}

// deployFolders are the usual names of a folder that holds a project's way to run it.
var deployFolders = []string{"docker", ".docker", "compose", "docker-compose", "deploy", "deployment", "deployments", "hosting", "self-host", "selfhost", "self-hosted"}

// projectName is the template's folder, or the repository's where that folder only says how the app is run.
func projectName(folder string) string {
	top := repositoryOf(folder)
	for dir := folder; dir != top && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		isDeploy := slices.Contains(deployFolders, strings.ToLower(filepath.Base(dir)))
		switch {
		case isDeploy && top != "":
			return filepath.Base(top)
		case isDeploy && dir == folder:
			return projectName(filepath.Dir(dir))
		}
	}
	return filepath.Base(folder)
}
