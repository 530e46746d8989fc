package site

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"

	"configui/internal/locale"
)

// pack adds the translations that the tables need, and compresses them: checks, messages and patterns recur a great deal.
func pack(t tables) ([]byte, error) {
	untranslated, err := json.Marshal(t)
	if err != nil {
		return nil, err
	}
	t.Translations = translationsOf(stringsIn(untranslated))
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	err = errors.Join(json.NewEncoder(compressor).Encode(t), compressor.Close())
	return packed.Bytes(), err
}

// stringsIn goes by the JSON, since a sentence may lie deep in a check, a shape or another sentence.
func stringsIn(encoded []byte) map[string]bool {
	found := map[string]bool{}
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		if text, isString := token.(string); isString {
			found[text] = true
		}
	}
	return found
}

func translationsOf(formats map[string]bool) map[string]map[string]string {
	byLanguage := map[string]map[string]string{}
	for _, language := range locale.All {
		needed := map[string]string{}
		for format, translation := range language.Translations() {
			if formats[format] {
				needed[format] = translation
			}
		}
		byLanguage[language.Tag] = needed
	}
	return byLanguage
}
