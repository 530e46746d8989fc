// Package form is the wire format between the page and the server: what a person changed, as form fields.
//
// A row's control is named "v.TAG.KEY", where TAG is a digest of the text that the row was sent with.
// So the server can tell an untouched control from a changed one without JavaScript, without keeping
// the page's state, and whatever the browser did to line ends or stray bytes.
package form

import (
	"crypto/sha256"
	"encoding/base64"
	"net/url"
	"strconv"
	"strings"

	"configui/internal/edit"
	"configui/internal/envfile"
	"configui/internal/secret"
)

// Mode says what a row's text alone cannot.
type Mode string

// The modes. A blank control that has neither Unset nor Empty was either left blank or emptied by hand.
const (
	Unset      Mode = "unset"
	Empty      Mode = "empty"
	Generated  Mode = "generated"
	NoPassword Mode = "no-password"
)

// The first part of the names of a row's fields.
const (
	valuePrefix    = "v."
	modePrefix     = "m."
	expandPrefix   = "x."
	passwordPrefix = "p."
	otherPrefix    = "o."
	hashPrefix     = "h."
)

// Other is the value of a menu's last choice, which stands for the text in the box beside the menu.
const Other = "…"

// withheldTag marks the box that is sent blank in the place of a stored secret.
const withheldTag = "secret"

// Entry is what one row's controls hold.
type Entry struct {
	Key, Text string
	Mode      Mode
	Expand    bool
	SplitURL  bool // the row has a control of its own for a URL's password
	Password  string
	Withheld  bool // the blank Text stands for a stored secret
	Hash      bool // Text is a password, and its hash is what is stored
}

// readEntry reads a row whose control posted this text.
func readEntry(posted url.Values, key, text string) Entry {
	entry := Entry{Key: key, Text: Shown(text)}
	if text == Other && posted.Has(entry.OtherName()) {
		entry.Text = Shown(posted.Get(entry.OtherName()))
	}
	entry.Mode = Mode(posted.Get(entry.ModeName()))
	entry.Expand = posted.Has(entry.ExpandName()) && HasReferences(entry.Text)
	entry.SplitURL, entry.Hash = posted.Has(entry.PasswordName()), posted.Has(entry.HashName())
	if password := posted.Get(entry.PasswordName()); strings.TrimSpace(password) != "" {
		entry.Password = Shown(password)
	}
	return entry
}

// isTouched reports whether a posted row differs from the one that was sent with the tag.
// A stray space does not replace a secret that the person cannot see.
func (e Entry) isTouched(tag string) bool {
	switch {
	case e.Mode != "" || e.Password != "":
		return true
	case tag == withheldTag:
		return strings.TrimSpace(e.Text) != ""
	}
	return tag != e.tag()
}

// ValueName names the control of a row that is sent to the browser with this entry stored.
func (e Entry) ValueName() string { return valuePrefix + e.tag() + "." + e.Key }

// ModeName names the hidden field for the Mode.
func (e Entry) ModeName() string { return modePrefix + e.Key }

// ExpandName names the checkbox that makes ${NAME} a reference.
func (e Entry) ExpandName() string { return expandPrefix + e.Key }

// PasswordName names the control for a URL's password.
func (e Entry) PasswordName() string { return passwordPrefix + e.Key }

// OtherName names the box beside a menu.
func (e Entry) OtherName() string { return otherPrefix + e.Key }

// HashName names the hidden field for Hash.
func (e Entry) HashName() string { return hashPrefix + e.Key }

func (e Entry) tag() string {
	if e.Withheld {
		return withheldTag
	}
	digest := sha256.Sum256([]byte(strconv.FormatBool(e.Expand) + e.Text))
	return base64.RawURLEncoding.EncodeToString(digest[:6])
}

// Shown is the text as a browser's control holds it.
func Shown(text string) string {
	if strings.ContainsAny(text, "\r\x00") {
		text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "\uFFFD").Replace(text)
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

func (e Entry) change() edit.Change {
	change := edit.Change{Key: e.Key, Value: e.Text, Expand: e.Expand, Hash: e.Hash && e.Text != "" && secret.HashOf(e.Text) == ""}
	if e.Expand {
		change.Value = envfile.ExpressionOf(e.Text)
	}
	if e.Text == "" {
		change.Unset = e.Mode == Unset
	}
	if e.Password != "" {
		change.Password = &e.Password
	} else {
		change.KeepPassword = e.KeepsPassword()
	}
	return change
}

// KeepsPassword reports whether the entry is an edit of the stored URL, and has no password of its own in it.
func (e Entry) KeepsPassword() bool {
	_, _, hasOwnPassword := secret.SplitPassword(e.Text)
	return e.SplitURL && e.Mode == "" && e.Text != "" && !hasOwnPassword
}
