package edit

import (
	"cmp"
	"slices"
	"strings"

	"configui/internal/compose"
	"configui/internal/envfile"
	"configui/internal/message"
)

// Origin is a place that gives a key a value.
type Origin struct {
	Place string
	Value string       // masked, and with its references unresolved
	Wins  bool         // it is what the app gets
	Note  message.Text // when or for whom it counts

	text string // unmasked and resolved
}

type layerValues struct {
	Layer
	values map[string]envfile.Value
}

// beats reports whether the layer's value of a key takes the place of the file's, always or in the layer's mode.
func (l layerValues) beats(own envfile.Value) bool { return l.Above || l.Mode != "" && own.Line == 0 }

// readLayers reads each layer after the files before it, whose keys it may refer to.
func (s *Snapshot) readLayers() []layerValues {
	return s.layerValues.get(func() []layerValues {
		layers := make([]layerValues, len(s.Layers))
		earlier := map[string]string{}
		for i, layer := range s.Layers {
			values := s.Loaders.Read(layer.File)
			for key, value := range values {
				if value.Incomplete {
					value.Text = envfile.Resolve(value.Expression, func(name string) (string, bool) {
						text := cmp.Or(values[name].Text, earlier[name], s.Values[name].Text)
						return text, text != ""
					})
					values[key] = value
				}
			}
			for key, value := range values {
				earlier[key] = value.Text
			}
			layers[i] = layerValues{layer, values}
		}
		return layers
	})
}

func (s *Snapshot) layerOrigin(layer layerValues, key string) (Origin, bool) {
	value, set := layer.values[key]
	if !set {
		return Origin{}, false
	}
	origin := Origin{Place: place(layer.Name, value.Line), text: value.Text,
		Value: s.showWritten(key, written{true, value.Expression != "", cmp.Or(value.Expression, value.Text)})}
	if layer.Mode != "" {
		origin.Note = message.New("Read only in {0} mode.", layer.Mode)
	}
	return origin, true
}

// overridingLayer finds the later file that always beats this one. A variable that Compose hands to the app beats every file.
func (s *Snapshot) overridingLayer(key string) (Origin, bool) {
	for _, layer := range slices.Backward(s.readLayers()) {
		if !layer.Above || layer.Mode != "" {
			continue
		}
		if origin, set := s.layerOrigin(layer, key); set && !s.isHandedOver(key) {
			origin.Note = message.New("The app reads {0} after {1}.", layer.Name, s.Names.Env)
			return origin, true
		}
	}
	return Origin{}, false
}

func (s *Snapshot) isHandedOver(key string) bool {
	return s.Setup.AppInCompose() && slices.ContainsFunc(s.Compose.Deliveries(key), func(d compose.Delivery) bool { return d.Name == key })
}

// showComposeText masks an expression of a Compose file as if it were the key's value.
func (s *Snapshot) showComposeText(key, raw string) string {
	return s.concealWritten(key, written{true, strings.Contains(raw, "$"), raw})
}

// fallbacks lists the different values that Compose has for a key that is unset or empty. Those in force win.
func (s *Snapshot) fallbacks(key string) []Origin {
	if !s.Compose.Interpolates() {
		return nil
	}
	var origins []Origin
	for _, use := range s.Compose.UsesOf(key) {
		if use.Fallback == "" || use.Service == "" {
			continue
		}
		lookup := s.composeLookup()
		origin := Origin{Place: use.Text.String(), Value: s.showComposeText(key, use.Fallback), Wins: use.Lacks(lookup),
			Note: message.New("Compose uses this while {0} is not set.", key), text: compose.Text{Raw: use.Fallback}.Resolve(lookup)}
		if use.WhenEmpty {
			origin.Note = message.New("Compose uses this while {0} is empty or not set.", key)
		}
		if !slices.ContainsFunc(origins, func(o Origin) bool { return o.text == origin.text && o.Wins == origin.Wins }) {
			origins = append(origins, origin)
		}
	}
	return origins
}

// composeOverrides lists what services get in place of this file's value.
func (s *Snapshot) composeOverrides(key string) []Origin {
	var origins []Origin
	for _, override := range s.Compose.Overrides(key) {
		origin := Origin{Place: override.String(), Note: message.New("The service {0} gets this instead.", override.Service)}
		if override.Line == 0 {
			origin.text = s.Compose.Others[override.File][key]
			origin.Value = s.concealForeign(key, origin.text, override.File)
		} else {
			origin.text, origin.Value = override.Resolve(s.composeLookup()), s.showComposeText(key, override.Raw)
		}
		origins = append(origins, origin)
	}
	return origins
}

// concealForeign masks a value of another env file, where a reference may have put one of that file's secrets into it.
func (s *Snapshot) concealForeign(key, text, file string) string {
	const shortestSecret = 6
	for other, value := range s.Compose.Others[file] {
		if other != key && len(value) >= shortestSecret && strings.Contains(text, value) && s.exposure(other, value) != showAll {
			return showNothing.mask(key, text)
		}
	}
	return s.conceal(key, text)
}

// Effective gives the place that the app gets a key from, where that is not this file: a later layer, a value that
// Compose puts in its place for every service, or Compose's fallback.
func (s *Snapshot) Effective(key string) (Origin, bool) {
	if origin, found := s.overridingLayer(key); found {
		origin.Wins = true
		return origin, true
	}
	if origin, found := s.lateOrigin(key); found {
		return origin, true
	}
	if s.Compose == nil {
		return Origin{}, false
	}
	origins := slices.DeleteFunc(s.fallbacks(key), func(o Origin) bool { return !o.Wins })
	if len(origins) == 0 && !s.mayRunOnHost() && s.isOverriddenEverywhere(key) {
		origins = s.composeOverrides(key)
	}
	if len(origins) == 0 || slices.ContainsFunc(origins, func(o Origin) bool { return o.text != origins[0].text }) {
		return Origin{}, false
	}
	origins[0].Wins = true
	return origins[0], true
}

func (s *Snapshot) isOverriddenEverywhere(key string) bool {
	return len(s.Compose.Overrides(key)) > 0 && s.Setup.AppInCompose() && s.isUnused(key)
}

// EffectiveText is the value of Effective unmasked, so it may be a secret.
func (s *Snapshot) EffectiveText(key string) (text, place string, found bool) {
	origin, found := s.Effective(key)
	return origin.text, origin.Place, found
}

// addProblemsOverLayers checks what the app gets: where a later file sets a key, that value counts and this file's does not.
func (s *Snapshot) addProblemsOverLayers(problems []Problem) []Problem {
	if !slices.ContainsFunc(s.Layers, func(l Layer) bool { return l.Above }) {
		return s.addValueProblems(problems)
	}
	values, places := s.Plain(), map[string]string{}
	for _, f := range s.Schema.Fields {
		if origin, found := s.overridingLayer(f.Key); found {
			values[f.Key], places[f.Key] = origin.text, origin.Place
		}
	}
	earlier := len(problems)
	problems = s.addValueProblems(problems)
	problems = append(problems[:earlier], slices.DeleteFunc(problems[earlier:], func(p Problem) bool { return places[p.Key] != "" })...)
	for _, p := range s.Schema.Problems(values) {
		if place := places[p.Key]; place != "" {
			problems = append(problems, Problem{Key: p.Key, Involved: p.Involved, Place: place, Error: p.Error, Message: p.Message})
		}
	}
	return problems
}
