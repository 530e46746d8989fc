package declare

import (
	"cmp"
	"slices"

	"configui/internal/fields"
	"configui/internal/fields/envspec"
)

// feature reads @feature="Name", @feature("Name", when=condition) and @feature=false.
func (d *declarer) feature(f *fields.Field, decorator envspec.Decorator) error {
	var feature *fields.Feature
	if !isOff(decorator) {
		args, named := decorator.Args()
		names, ok := literals(args)
		if !ok || len(names) != 1 || names[0] == "" || !atMost(named, "when") {
			return errNeedsForm(`@feature("Mail", when=$MAIL_ENABLED)`)
		}
		feature = cmp.Or(d.features[names[0]], &fields.Feature{Name: names[0]})
		if len(named) == 1 {
			if err := d.switchFeature(feature, named[0]); err != nil {
				return err
			}
		}
		d.features[feature.Name] = feature
	}
	if guessed := f.Feature; guessed != nil && !f.Declares(fields.AboutFeature) {
		d.corrected[guessed] = d.corrected[guessed] || feature != nil
	}
	f.Learn(fields.AboutFeature, d.source())
	f.Feature = feature
	return nil
}

func (d *declarer) switchFeature(feature *fields.Feature, condition envspec.Value) error {
	when, err := d.wholeRule(condition)
	if err != nil {
		return err
	}
	feature.When, feature.Switch, feature.Choice = when, "", ""
	if key, value, simple := when.Comparison(); simple {
		feature.Switch, feature.Choice = key, value
	} else if f := d.schema.Listed(when.Key); when.Op == fields.OpKey && f.Type == fields.Boolean {
		feature.Switch, feature.Choice = f.Key, f.Options[0]
	}
	return nil
}

// finishFeatures lists the keys of each declared feature. A guessed feature loses the keys that are
// declared to be in none, and gives way altogether if one of its keys is declared to be in another.
func (d *declarer) finishFeatures() {
	for _, f := range d.schema.Fields {
		feature := f.Feature
		if feature == nil {
			continue
		}
		if !f.Declares(fields.AboutFeature) {
			if feature.When == nil && contradictsFeature(f) {
				d.corrected[feature] = true
			}
			continue
		}
		if feature.When != nil && slices.Contains(feature.When.Keys(), f.Key) {
			f.Feature = nil // a switch must not be folded away with what it switches
			continue
		}
		feature.Keys = append(feature.Keys, f.Key)
		if f.Level == fields.Required {
			f.Level, feature.Needs = fields.Optional, append(feature.Needs, f.Key)
		}
		if f.Placeholder && !f.Disabled && !f.Role.IsMadeUp() {
			feature.StandIns = append(feature.StandIns, f.Key)
		}
	}
	for guessed, replaced := range d.corrected {
		if replaced {
			d.schema.DropFeature(guessed)
			continue
		}
		left := func(key string) bool { return d.schema.Listed(key).Feature != guessed }
		guessed.Keys, guessed.Needs = slices.DeleteFunc(guessed.Keys, left), slices.DeleteFunc(guessed.Needs, left)
	}
}

// contradictsFeature reports whether decorators show a key to be more than part of something that is chosen by filling it in.
func contradictsFeature(f *fields.Field) bool {
	isConditional := f.ShownWhen != nil || f.RequiredWhen != nil && f.Declares(fields.AboutNeed)
	isOverride := len(f.FallsBackTo) > 0 && f.Declares(fields.AboutFallback) && f.Secret
	return isConditional || isOverride || f.Role.IsMadeUp()
}
