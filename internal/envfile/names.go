package envfile

import (
	"path"
	"slices"
	"strings"
)

var (
	templateWords = []string{"example", "sample", "template", "tmpl", "tpl", "dist", "schema", "default", "defaults"}
	stageWords    = []string{"dev", "development", "test", "testing", "ci", "e2e", "stage", "staging", "preview", "prod", "production", "local"}
	// otherEndings follow ".env" in files that no loader reads as they are.
	otherEndings = []string{
		".bak", ".backup", ".old", ".orig", ".save", ".swp", ".tmp", ".gpg", ".age", ".enc", ".encrypted", ".keys", ".vault", ".me",
		".html", ".js", ".cjs", ".mjs", ".ts", ".json", ".md", ".php", ".py", ".sh", ".yml", ".yaml", ".toml", ".j2",
	}
)

// isJoined tells a template's name that has no punctuation between its words, such as ENVEXAMPLE.
func isJoined(name string) bool {
	name = strings.ToLower(strings.TrimPrefix(name, "."))
	return name == "envexample" || name == "envsample" || name == "envtemplate"
}

func wordsOf(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == '.' || r == '-' || r == '_' })
}

func isTemplateWord(word string) bool { return slices.Contains(templateWords, word) }

// IsFileName reports whether a name, with no folder, is an env file's or a dotted template's: .env, .env.local, app.env.
func IsFileName(name string) bool {
	shaped := strings.HasPrefix(name, ".env.") || strings.HasSuffix(name, ".env")
	return shaped && !strings.ContainsAny(name, `/\:`) && !slices.Contains(otherEndings, path.Ext(name))
}

// IsTemplateName reports whether a name is that of a file to copy: .env.example, sample.env, app.env.dist, env-example.
func IsTemplateName(name string) bool {
	words := wordsOf(name)
	if !slices.Contains(words, "env") && !slices.Contains(words, "dotenv") || !slices.ContainsFunc(words, isTemplateWord) {
		return isJoined(name)
	}
	last := words[len(words)-1]
	if strings.Contains(name, ".env") || words[0] == "env" {
		goesOn := isTemplateWord(words[1]) && (last == "txt" || !strings.Contains(name, ".")) // env-example-mysql
		return isTemplateWord(last) || IsFileName(name) || goesOn
	}
	return last == "example" || last == "sample" // and not a chart's configmap-env.tpl
}

// WithoutMark gives app.conf for app.conf.example, whatever kind of file that is, and "" for a name with no such ending.
func WithoutMark(name string) string {
	if ending := path.Ext(name); ending != "" && isTemplateWord(ending[1:]) {
		return strings.TrimSuffix(name, ending)
	}
	return ""
}

// IsTargetName reports whether a name is that of an env file that an app reads.
func IsTargetName(name string) bool { return IsFileName(name) && !IsTemplateName(name) }

// IsVariant reports whether a template's name goes on after its mark with something other than a stage, as .env.example.zh-CN does.
func IsVariant(template string) bool {
	words := wordsOf(template)
	at := slices.IndexFunc(words, isTemplateWord)
	return at >= 0 && at < len(words)-1 && !slices.Contains(words[at:], "env") && Stage(template) == ""
}

// TargetName gives the file that a template's name points to: .env.production for .env.production.sample.
// Where the name says nothing, it is .env.
func TargetName(template string) string {
	words := wordsOf(template)
	at := slices.IndexFunc(words, isTemplateWord)
	if !IsTemplateName(template) || !slices.Contains(words, "env") || IsVariant(template) {
		return ".env"
	}
	start := len(template) - len(strings.TrimLeft(template, ".-_"))
	for _, word := range words[:at] {
		start = len(template) - len(strings.TrimLeft(template[min(start+len(word), len(template)):], ".-_"))
	}
	before, after := template[:start], template[min(start+len(words[at]), len(template)):]
	name := strings.TrimRight(before, ".-_") + after
	if rest, leads := strings.CutPrefix(strings.TrimLeft(name, ".-_"), "env"); leads && (rest == "" || strings.ContainsAny(rest[:1], ".-_")) {
		return ".env" + rest
	}
	return strings.TrimLeft(name, "-_")
}

// Stage gives the word of a name that says which stage the file is for, such as "production", or "".
func Stage(name string) string {
	for _, word := range wordsOf(name) {
		if slices.Contains(stageWords, word) {
			return word
		}
	}
	return ""
}
