package declare

import (
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/fields/envspec"
	"configui/internal/message"
)

// maxOptionLength keeps small the patterns that are made from an option's text.
const maxOptionLength = 1000

// typeOptions hands out the options of one type, and so knows which were never asked for.
type typeOptions struct {
	*declarer
	positional, unread []envspec.Value
	asked              []string
}

func (o *typeOptions) take(name string) (envspec.Value, bool) {
	o.asked = append(o.asked, name)
	at := slices.IndexFunc(o.unread, func(v envspec.Value) bool { return v.Name == name })
	if at < 0 {
		return envspec.Value{}, false
	}
	option := o.unread[at]
	o.unread = slices.Delete(o.unread, at, at+1)
	return option, true
}

func (o *typeOptions) ignore(option envspec.Value, why error) {
	o.note(message.New("The option {0} is ignored. {1}", option.Name, message.Of(why)))
}

func (o *typeOptions) texts(name string) []string {
	option, given := o.take(name)
	texts, ok := literals(option.Items())
	switch {
	case !given:
	case !ok:
		o.ignore(option, message.New("It needs a fixed value."))
	case len(option.String()) > maxOptionLength:
		o.ignore(option, message.New("It is longer than {0} characters.", maxOptionLength))
	default:
		return texts
	}
	return nil
}

func (o *typeOptions) text(name string) string { return strings.Join(o.texts(name), ",") }

func (o *typeOptions) flag(name string) bool {
	option, given := o.take(name)
	on, ok := option.Bool()
	if given && !ok {
		o.ignore(option, message.New("It takes true or false."))
	}
	return on
}

func (o *typeOptions) amount(name string) *float64 {
	option, given := o.take(name)
	if n, ok := fields.Decimal(option.Text); ok {
		return &n
	}
	if given {
		o.ignore(option, message.New("It needs a number."))
	}
	return nil
}

// bounds reads a least, a greatest and an exact size.
func (o *typeOptions) bounds(least, most, exact string) (low, high *float64) {
	low, high = o.amount(least), o.amount(most)
	if n := o.amount(exact); n != nil {
		return n, n
	}
	return low, high
}

func wholeNumber(v envspec.Value) (int, bool) {
	n, ok := fields.Decimal(v.Text)
	return int(n), ok && n == float64(int32(n))
}

// atMost reports whether there is no named argument but one of the given name.
func atMost(named []envspec.Value, name string) bool {
	return len(named) == 0 || len(named) == 1 && named[0].Name == name
}
