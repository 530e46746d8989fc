package fields

import (
	"configui/internal/message"
	"configui/internal/secret"
)

// HoldsSecret reports whether a value of the field has to be masked: for what the field is, or for what the value looks like.
func (f *Field) HoldsSecret(value string) bool { return f.Secret || secret.Holds(f.Key, value) }

// misshapen says why the app would not accept a secret. A declared type or recipe replaces a guessed shape.
func (f *Field) misshapen(value string) *Check {
	if secret.DoubledDollars(value) {
		return &Check{Message: message.New("Each $ of this hash is doubled, and the app would get it that way. Enter it with single ones: configui escapes them as the file needs.")}
	}
	if f.Accepts == nil || f.Declares(AboutType) || f.Declares(AboutRecipe) {
		return nil
	}
	problem, ok := f.Accepts.Check(value)
	if ok {
		return nil
	}
	source := f.Source(AboutRecipe)
	if source.Evidence == FromTemplate {
		return &Check{Message: message.New("{0} This is a guess from the template's comment.", problem)}
	}
	return &Check{Source: source, Message: message.New("{0} {1}", problem, source.Reason)}
}

// Recipe says how to make a value that the app accepts, for a caller who knows that one may be made up.
func (f *Field) Recipe() secret.Recipe {
	if f.Generate != nil {
		return *f.Generate
	}
	recipe := secret.Default(f.Default)
	if f.Accepts != nil {
		return recipe.Within(*f.Accepts)
	}
	return recipe
}
