package fields

import (
	"strings"

	"configui/internal/message"
)

// MissingMessage says that a field needs a value, and under what condition.
func (f *Field) MissingMessage() message.Text {
	when := f.RequiredWhen
	switch {
	case f.Level == Required || when == nil:
		return message.New("This is required. Fill it in.")
	case f.RequiredBecause != "":
		return message.Verbatim(f.RequiredBecause)
	case when.Op == OpKey:
		return message.New("This is required while {0} is on.", when.Key)
	case when.Op == OpFilled && when.Args[0].Op == OpKey:
		return message.New("This is required while {0} has a value.", when.Args[0].Key)
	case when.Op == OpLess && when.Args[0].Op == OpText && when.Args[1].Op == OpKey:
		return message.New("This is required while {0} is greater than {1}.", when.Args[1].Key, when.Args[0].Text)
	}
	if key, value, ok := when.Comparison(); ok {
		return message.New("This is required while {0} is {1}.", key, value)
	}
	if when.Op == OpNot {
		if key, value, ok := when.Args[0].Comparison(); ok {
			return message.New("This is required unless {0} is {1}.", key, value)
		}
	}
	return message.New("This is required because of what is set for {0}.", strings.Join(when.Keys(), ", "))
}

// RecommendationMessage says that a field had better have a value.
func RecommendationMessage() message.Text {
	return message.New("This is recommended, though the app starts without it.")
}

// PlaceholderMessage says that the template's value must not be kept.
func (f *Field) PlaceholderMessage() message.Text {
	if f.Secret {
		return message.New("This is still the template's sample, which anyone can read. Replace it with your own.")
	}
	return message.New("This is still the template's placeholder. Replace it with your own value.")
}

// DeprecatedWithoutAdvice is a Field's Deprecated where the maintainer says no more.
const DeprecatedWithoutAdvice = "Deprecated."

// DeprecatedMessage passes on the maintainer's advice about a key that is on its way out.
func (f *Field) DeprecatedMessage() message.Text {
	if f.Deprecated == DeprecatedWithoutAdvice {
		return message.New("This setting is deprecated.")
	}
	return message.New("This setting is deprecated. {0}", f.Deprecated)
}
