// Package locale puts the page's sentences into the reader's language.
package locale

import (
	"context"
	_ "embed" // for the catalogues
	"encoding/json"
	"strings"
	"sync"

	"configui/internal/message"
)

//go:embed zh-CN.json
var simplifiedChinese []byte

// Language is one that the page can be shown in.
type Language struct {
	Tag       string // BCP 47, and the suffix of a translated template
	Name      string // in the language itself
	catalogue func() map[string]string
}

// English is the language that the sentences are written in.
var English = &Language{Tag: "en", Name: "English", catalogue: func() map[string]string { return nil }}

// All lists the languages, English first.
var All = []*Language{English, {Tag: "zh-CN", Name: "简体中文", catalogue: lazily(simplifiedChinese)}}

func lazily(catalogue []byte) func() map[string]string {
	return sync.OnceValue(func() (translations map[string]string) {
		if err := json.Unmarshal(catalogue, &translations); err != nil {
			panic(err) // embedded, and read by a test
		}
		return translations
	})
}

// Translations maps each English sentence to this language's.
func (l *Language) Translations() map[string]string { return l.catalogue() }

// Say translates a sentence.
func (l *Language) Say(text message.Text) string { return text.In(l.catalogue()) }

// Find returns the language of a tag in All, or nil.
func Find(tag string) *Language {
	for _, language := range All {
		if strings.EqualFold(tag, language.Tag) {
			return language
		}
	}
	return nil
}

type contextKey struct{}

// Into returns a context whose pages are shown in this language.
func (l *Language) Into(ctx context.Context) context.Context {
	return context.WithValue(ctx, contextKey{}, l)
}

// Of returns the context's language.
func Of(ctx context.Context) *Language {
	if language, ok := ctx.Value(contextKey{}).(*Language); ok {
		return language
	}
	return English
}
