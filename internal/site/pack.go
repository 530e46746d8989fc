package site

import (
	"encoding/json"
	"maps"
	"slices"

	"configui/internal/locale"
)

// packed is the tables with everything that recurs written once: {"$": 3} stands for Shared[3].
// Checks, messages and the loaders' patterns recur so often that this more than halves them.
type packed struct {
	Tables       any                          `json:"tables"`
	Shared       []any                        `json:"shared"`
	Translations map[string]map[string]string `json:"translations"` // by language, of the sentences in the tables
}

func pack(t tables) (json.RawMessage, error) {
	encoded, err := json.Marshal(t)
	if err != nil {
		return nil, err
	}
	var tree any
	if err := json.Unmarshal(encoded, &tree); err != nil {
		return nil, err
	}
	p := packer{uses: map[string]int{}, places: map[string]int{}, formats: map[string]bool{}, shared: []any{}}
	p.count(tree)
	tree = p.share(tree)
	return json.Marshal(packed{Tables: tree, Shared: p.shared, Translations: translationsOf(p.formats)})
}

// packer works on decoded JSON, and knows each value by its encoding.
type packer struct {
	uses, places map[string]int
	formats      map[string]bool // of each message.Text
	shared       []any
}

func identity(value any) string {
	encoded, _ := json.Marshal(value) // it was decoded from JSON
	return string(encoded)
}

// count looks into a value only once, since its later uses will not spell it out.
func (p *packer) count(value any) {
	id := identity(value)
	if p.uses[id]++; p.uses[id] > 1 {
		return
	}
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			p.count(item)
		}
	case map[string]any:
		if format, isMessage := value["format"].(string); isMessage {
			p.formats[format] = true
		}
		for _, member := range value {
			p.count(member)
		}
	}
}

// share puts the parts of a value into the list before the value itself, so that the script unpacks in one pass.
func (p *packer) share(value any) any {
	const worthSharing = 16 // bytes, which is twice the size of what stands for a value
	id := identity(value)
	if place, known := p.places[id]; known {
		return map[string]int{"$": place}
	}
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			value[i] = p.share(item)
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			value[name] = p.share(value[name])
		}
	}
	if p.uses[id] < 2 || len(id) < worthSharing {
		return value
	}
	p.places[id], p.shared = len(p.shared), append(p.shared, value)
	return map[string]int{"$": p.places[id]}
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
