package edit

// Overridden is a key of the file for which the app gets another value, always or in one of its modes.
type Overridden struct{ Key, Place string }

// Overridden lists them in the order of the file. Compose's fallbacks are not among them, since they only fill a gap.
func (s *Snapshot) Overridden() []Overridden {
	var all []Overridden
	for _, key := range s.keysWhere(func(string) bool { return true }) {
		if place := s.placeThatOverrides(key); place != "" {
			all = append(all, Overridden{key, place})
		}
	}
	return all
}

func (s *Snapshot) placeThatOverrides(key string) (place string) {
	own := s.Values[key]
	for _, layer := range s.readLayers() {
		if origin, set := s.layerOrigin(layer, key); set && layer.beats(own) && origin.text != own.Text && !s.isHandedOver(key) {
			place = origin.Place
		}
	}
	if origin, found := s.Effective(key); found && own.Text != "" && origin.text != own.Text {
		return origin.Place
	}
	return place
}
