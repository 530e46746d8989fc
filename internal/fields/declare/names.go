package declare

import (
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/fields/envspec"
	"configui/internal/message"
)

// fileDecorator finds a decorator that speaks of the whole file, and so may stand anywhere.
func fileDecorator(name string) func(*declarer, envspec.Decorator) error {
	switch name {
	case "defaultRequired":
		return (*declarer).defaultRequired
	case "defaultSensitive":
		return (*declarer).defaultSensitive
	case "valuesAreDefaults":
		return (*declarer).valuesAreDefaults
	case "currentEnv", "envFlag":
		return (*declarer).currentEnv
	case "caseInsensitive":
		return (*declarer).caseInsensitive
	case "target":
		return (*declarer).target
	case "allowKeys":
		return (*declarer).allowKeys
	case "removed":
		return (*declarer).removed
	case "preset":
		return (*declarer).preset
	case "connection":
		return (*declarer).connection
	case "assert", "advise":
		return (*declarer).assertion
	case "dottie/source":
		// It tells dottie where the template is, and we are reading the template.
		return func(*declarer, envspec.Decorator) error { return nil }
	}
	return nil
}

// fieldDecorator finds a decorator that speaks of the key below it.
func fieldDecorator(name string) func(*declarer, *fields.Field, envspec.Decorator) error {
	switch name {
	case "type":
		return (*declarer).fieldType
	case "required", "optional":
		return (*declarer).required
	case "recommended":
		return (*declarer).recommended
	case "sensitive", "public":
		return (*declarer).sensitive
	case "example", "dottie/example":
		return (*declarer).example
	case "docs", "docsUrl", "see":
		return (*declarer).docs
	case "deprecated":
		return (*declarer).deprecated
	case "default":
		return (*declarer).assumed
	case "sample":
		return (*declarer).sample
	case "unit":
		return (*declarer).unit
	case "suggest":
		return (*declarer).suggest
	case "fallback":
		return (*declarer).fallback
	case "shownWhen":
		return (*declarer).shownWhen
	case "consequence":
		return (*declarer).consequence
	case "generate":
		return (*declarer).generate
	case "role":
		return (*declarer).role
	case "link":
		return (*declarer).link
	case "derived":
		return (*declarer).derived
	case "address":
		return (*declarer).address
	case "feature":
		return (*declarer).feature
	case "dottie/validate":
		return (*declarer).dottie
	}
	return nil
}

// takesWords reports whether a comment that begins with @name and goes on in prose is still that decorator.
func takesWords(name string) bool {
	switch name {
	case "required", "optional", "recommended", "sensitive", "public", "example", "docs", "see", "deprecated":
		return true
	}
	return false
}

const stageCount = 4

func stageOf(name string) int {
	switch name {
	case "caseInsensitive":
		return 0
	case "currentEnv", "envFlag":
		return 1
	case "type", "dottie/validate":
		return 2
	}
	return 3
}

// The names to suggest for a misspelt one, and those of varlock that speak of things we do not do.
const (
	decoratorNames = "type required optional recommended sensitive public example docs deprecated default sample unit suggest " +
		"fallback shownWhen consequence generate role link derived address feature defaultRequired defaultSensitive valuesAreDefaults currentEnv " +
		"caseInsensitive target allowKeys removed preset connection assert advise dottie/validate dottie/example"
	unsupportedDecorators = "import plugin disable setValuesBulk cache redactLogs preventLeaks encryptInjectedEnv " +
		"disableProcessEnvInjection auditIgnore auditIgnorePaths proxy proxyConfig placeholder internal dynamic static " +
		"defaultDynamic tag icon generateTypes generateTsTypes generatePythonEnv generateRustEnv generateGoEnv " +
		"generatePhpEnv generateJavaEnv generateCsharpEnv"
)

func unknownDecorator(name string) error {
	if slices.Contains(strings.Fields(unsupportedDecorators), name) {
		return message.New("It is a decorator of varlock that configui does not support.")
	}
	return unknownWord(name, decoratorNames)
}

// unknownWord complains of a word that is none of the known ones, and suggests the nearest.
func unknownWord(word, known string) error {
	if nearest := fields.NearestWord(word, strings.Fields(known)); nearest != "" {
		return message.New("The word {0} is not known. Did you mean {1}?", word, nearest)
	}
	return message.New("The word {0} is not known.", word)
}
