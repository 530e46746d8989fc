package project

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// scriptFolders are where a project keeps its units and scripts, besides its own folder.
var scriptFolders = []string{"bin", "contrib", "debian", "deploy", "deployment", "etc", "init", "packaging", "script", "scripts", "systemd"}

// mostScripts bounds the files that are read for how the app is started.
const mostScripts = 32

// useSigns finds the commands and units that are given the edited file. Where Compose hands the file
// on, a command in a README or a script is another way to run the app, and does not count.
func (p *Files) useSigns(folder listing, m *manifests, composeDelivers bool) []sign {
	var signs []sign
	look := func(file, text string) {
		for _, loader := range p.loadersStartedIn(folder.path, text) {
			signs = append(signs, sign{file, loader})
		}
	}
	look("package.json", m.scripts)
	for _, file := range startFiles(folder) {
		if isUnit(file) || !composeDelivers {
			look(file, folder.read(file))
		}
	}
	if composeDelivers {
		return slices.DeleteFunc(signs, func(s sign) bool { return s.loader == "docker" })
	}
	return signs
}

func isUnit(file string) bool {
	return strings.Contains(path.Base(file), ".service") && !isSource(file)
}

// isSource tells user.service.ts from app.service.example.
func isSource(file string) bool {
	return strings.HasSuffix(file, ".ts") || strings.HasSuffix(file, ".js")
}

// startFiles lists the files that may say how the app is started, the folder's own first.
func startFiles(folder listing) []string {
	files := slices.DeleteFunc(slices.Clone(folder.names), func(name string) bool { return !isStartFile(name) })
	var visit func(dir string)
	visit = func(dir string) {
		for _, name := range list(filepath.Join(folder.path, filepath.FromSlash(dir))).names {
			if isUnit(name) || strings.HasSuffix(name, ".sh") {
				files = append(files, dir+"/"+name)
			} else if name == "systemd" && !strings.Contains(dir, "/") {
				visit(dir + "/" + name)
			}
		}
	}
	for _, dir := range scriptFolders {
		if folder.has(dir) {
			visit(dir)
		}
	}
	scripts := 0
	return slices.DeleteFunc(files, func(file string) bool {
		if strings.HasSuffix(file, ".sh") {
			scripts++
			return scripts > mostScripts
		}
		return false
	})
}

func isStartFile(name string) bool {
	switch strings.ToLower(name) {
	case "readme", "readme.md", "readme.rst", "readme.txt", "install.md", "makefile", "gnumakefile", "justfile", "taskfile.yml", "procfile":
		return true
	}
	return isUnit(name) || strings.HasSuffix(name, ".sh")
}

// loadersStartedIn finds `--env-file .env` in a command, and EnvironmentFile= in a unit.
func (p *Files) loadersStartedIn(dir, text string) []string {
	if !strings.Contains(text, "--env-file") && !strings.Contains(text, "EnvironmentFile=") {
		return nil
	}
	var loaders []string
	joined := strings.ReplaceAll(strings.ReplaceAll(text, "\\\r\n", " "), "\\\n", " ")
	for line := range strings.Lines(joined) {
		if file, found := strings.CutPrefix(strings.TrimSpace(line), "EnvironmentFile="); found && p.isEnvFile(dir, strings.TrimPrefix(file, "-")) {
			loaders = append(loaders, "systemd")
		}
		if !strings.Contains(line, "--env-file") {
			continue
		}
		loader := ""
		words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\r\n=\"'`;", r) })
		for i, word := range words[:len(words)-1] {
			switch next := words[i+1]; {
			case word == "&&" || word == "|":
				loader = ""
			case !strings.HasPrefix(word, "--env-file"):
				// After `docker run`, a word such as node may be the container's name.
				if started := loaderOfProgram(word, next); started != "" && loader != "docker" {
					loader = started
				}
			case loader != "" && p.isEnvFile(dir, next):
				loaders = append(loaders, loader)
			}
		}
	}
	return loaders
}

// loaderOfProgram names the loader behind a program's --env-file.
func loaderOfProgram(word, next string) string {
	switch program := path.Base(strings.TrimLeft(word, "@-")); {
	case strings.HasPrefix(word, "--"):
	case program == "compose" || program == "docker-compose":
		return "compose"
	case program == "docker" || program == "podman":
		if next == "run" || next == "create" || next == "container" {
			return "docker"
		}
	case program == "node" || program == "tsx": // Node's own parser reads what is written for dotenv
		return "node"
	case program == "bun", program == "dotenvx":
		return program
	case program == "uvicorn":
		return "python"
	}
	return ""
}

// isEnvFile reports whether a path in a file of dir means the edited file. Of one on the server,
// or one that starts with a variable, only the last name can be compared.
func (p *Files) isEnvFile(dir, file string) bool {
	if file != "" && strings.IndexByte("/$%~", file[0]) >= 0 {
		return path.Base(file) == filepath.Base(p.EnvPath)
	}
	return filepath.Join(dir, filepath.FromSlash(file)) == p.EnvPath
}
