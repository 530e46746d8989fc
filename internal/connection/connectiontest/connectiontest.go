// Package connectiontest lets tests describe a project in one line.
package connectiontest

import (
	"fmt"
	"strings"

	"configui/internal/compose"
	"configui/internal/connection"
	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/fields/read"
)

// Find reads lines that are separated by "; ". Each is a value, and its key is in the template, except:
//
//	template KEY=sample   a line of the template alone
//	uses pg rails         the manifests' packages
//	publishes 15432:5432  the app runs in Compose, beside a service "inside" that has this port
func Find(text string) []connection.Test {
	var template strings.Builder
	var project connection.Project
	values := fields.Values{}
	for line := range strings.SplitSeq(text, "; ") {
		switch word, rest, _ := strings.Cut(line, " "); word {
		case "uses":
			project.Packages = strings.Fields(rest)
		case "publishes":
			project.InCompose, project.Compose, project.ComposeFallback = true, composeWith(rest), func(string) string { return "" }
		case "template":
			fmt.Fprintln(&template, rest)
		case "#", "":
			fmt.Fprintln(&template, line)
		default:
			key, value, _ := strings.Cut(line, "=")
			values[key] = value
			if !strings.Contains(text, "template "+key+"=") {
				fmt.Fprintln(&template, key+"=")
			}
		}
	}
	return connection.Find(read.Schema(envfile.Parse(template.String()), nil), values, project)
}

func composeWith(port string) *compose.Project {
	file := fmt.Appendf(nil, "services:\n  app: {build: ., env_file: .env}\n  inside: {image: server, hostname: mail.example.com, ports: [%q]}\n", port)
	project, err := compose.Load(compose.Options{Files: []string{"compose.yaml"}, Read: func(string) ([]byte, error) { return file, nil }})
	if err != nil {
		panic(err)
	}
	return project
}
