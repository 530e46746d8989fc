package edit

import (
	"cmp"
	"slices"

	"configui/internal/compose"
	"configui/internal/envfile"
	"configui/internal/message"
)

// Explanation says where a key's value comes from and where it goes. It never holds a secret.
type Explanation struct {
	Key      string
	Value    string // what the app gets, masked
	IsSet    bool
	Origins  []Origin // a later one beats an earlier one
	Services []Recipient
	Unused   message.Text // why no service gets the key, where that matters
	Reasons  []Reason
}

// Recipient is a Compose service that gets a key.
type Recipient struct {
	Service, Name, Place string
	How                  message.Text
}

// Reason is something that configui holds of a key, and where it has that from.
type Reason struct {
	Fact   message.Text
	Source string
}

// Explain covers the template's keys, the file's and those that Compose takes.
func (s *Snapshot) Explain(key string) (Explanation, bool) {
	key = s.name(key)
	f := s.Schema.Field(key)
	value, set := s.Value(key)
	if f == nil && !s.ComposeTakes(key) && (!set || s.isStrayData(key)) {
		return Explanation{}, false
	}
	e := Explanation{Key: key, Value: s.showResolved(key), IsSet: set, Origins: s.originsOf(key, value)}
	if value.Incomplete {
		e.Value = s.showWritten(key, s.written(key)) // the rest comes from the app's environment
	}
	for _, origin := range e.Origins {
		if origin.Wins && origin.Place != s.PlaceOf(key) {
			e.Value, e.IsSet = origin.Value, true
		}
	}
	for _, d := range s.Compose.Deliveries(key) {
		e.Services = append(e.Services, Recipient{d.Service, d.Name, d.String(), howDelivered(key, d)})
	}
	if s.dependsOnCompose() && s.isUnused(key) && len(s.Compose.Overrides(key)) == 0 {
		e.Unused = s.reachesNoContainer(key)
	}
	if f == nil {
		e.Reasons = []Reason{{Fact: s.notInTemplate(UnknownKey{Key: key})}}
		return e, true
	}
	for _, fact := range f.Facts {
		if !fact.Reason.IsZero() {
			e.Reasons = append(e.Reasons, Reason{fact.Reason, cmp.Or(fact.Place, place(s.Names.Template, f.Line))})
		}
	}
	return e, true
}

func (s *Snapshot) originsOf(key string, value envfile.Value) []Origin {
	origins := s.fallbacks(key)
	addLayers := func(above bool) {
		for _, layer := range s.readLayers() {
			if origin, set := s.layerOrigin(layer, key); set && layer.Above == above {
				origins = append(origins, origin)
			}
		}
	}
	addLayers(false)
	for i := range s.File.Entries {
		if entry := &s.File.Entries[i]; entry.Kind == envfile.Assignment && s.fold(entry.Key) == s.fold(key) {
			origin := Origin{Place: s.place(entry.Line), Value: s.showWritten(key, s.written(key))}
			if entry.Line != value.Line {
				origin.Value, origin.Note = showNothing.mask(key, entry.Spelling), message.New("Another line of the file replaces this one.")
			}
			origins = append(origins, origin)
		}
	}
	addLayers(true)
	if origin, found := s.lateOrigin(key); found {
		origins = append(origins, origin)
	}
	origins = append(origins, s.composeOverrides(key)...)

	winner := s.PlaceOf(key)
	if effective, found := s.Effective(key); found {
		winner = effective.Place
	}
	if text, set := s.inherited(key); set && s.Schema.Field(key) != nil {
		origins = append(origins, Origin{Place: "$" + key, Value: s.conceal(key, text), Note: message.New("An app that is started from this environment gets this.")})
		if s.EnvironCounts {
			winner = "$" + key
		}
	}
	first := slices.IndexFunc(origins, func(o Origin) bool { return o.Place == winner })
	for i := range origins {
		origins[i].Wins = i == first
	}
	return origins
}

func howDelivered(key string, d compose.Delivery) message.Text {
	switch {
	case d.Field == "env_file":
		return message.New("with the whole file")
	case d.Field == "environment" && d.Whole && d.Name == key:
		return message.New("under the same name")
	case d.Field == "environment" && d.Whole:
		return message.New("as {0}", d.Name)
	case d.Field == "environment" && d.Name != "":
		return message.New("built into {0}", d.Name)
	}
	return message.New("in its {0}", d.Field)
}
