package site

import (
	"configui/internal/envfile"
	"configui/internal/fields"
	"configui/internal/message"
)

// sentences are what the script says, with the gaps that only it can fill left open.
type sentences map[string]message.Text

// newSentences words those that the store has too exactly as it does; the differential test sees to that.
func newSentences(templateName, fileName string) sentences {
	return sentences{
		"recommended":   fields.RecommendationMessage(),
		"inherits":      message.New("Uses {0}: {1}"),
		"resolves":      message.New("Resolves to: {0}"),
		"kept":          message.New("Line {0} is kept as it is, since this page cannot tell for certain what the app reads there: {1}"),
		"masked":        message.New("This is the mask that stands for a hidden secret, not the secret. Enter the secret itself, or leave the setting as it is."),
		"valueTooLarge": envfile.ValueTooLarge(),
		"noWholeURL":    message.New("The password can only go into a whole URL, such as postgres://user@host/name. Complete the URL, or clear the password."),
		"oddReference":  message.New("This page can only write references of the form ${NAME}, with no quote, backslash, line break or other dollar sign beside them. Type the value itself, or edit the file by hand."),
		"disturbs":      message.New("This change would alter how line {0} is read, which has a quote or bracket that is not closed. Repair that line first."),
		"outgrows":      message.New("The file would grow past the limit of {0} MiB or {1} keys.", envfile.MaxFileSize>>20, envfile.MaxKeys),
		"indirect":      message.New("{0} takes its value from a setting that you changed. {1}"),
		"breaksURL":     message.New("{0} puts this into a URL as its password, where any of @ / ? # [ ] or a space would break it. Choose one without them."),
		"consequence":   message.New("Changing this has a consequence: {0}"),
		"secretInUse":   message.New("A secret is stored here already. With a new one, the app cannot decrypt what it encrypted before, and rejects the logins and links that it signed."),
		"newPassword":   message.New("The password is replaced."),
		"cannotUnset":   message.New("{0} itself sets this, so {1} cannot unset it. Give it an empty value instead.", templateName, fileName),
		"stillOpen":     message.New("Still needing attention: {0}. You can go on and come back to it."),
		"fromTemplate":  message.New("The new {0} starts from the template, comments and all.", fileName),
		"overTemplate":  message.New("The app reads {0} first, so {1} holds only what you change.", templateName, fileName),
		"noChanges":     message.New("No value changes."),
		"copied":        message.New("Copied. Paste it into a file named {0}.", fileName),
		"notCopied":     message.New("The browser would not copy it. Download it instead."),
		"downloaded":    message.New("Downloaded. Put it beside {0}, named {1}.", templateName, fileName),
		"unsettled":     message.New("Tick each box above, or go back and change the value."),
		"opened":        message.New("Editing a copy of {0}. Only the settings that you change are rewritten."),
		"brokenLines":   message.New("These lines are neither settings nor comments, and are kept as they are: {0}."),
		"strangers":     message.New("Keys in {0} that the template lacks: {1}. They are kept as they are."),
		"cannotOpen":    message.New("Cannot read {0}. {1}"),
		"fileTooLarge":  envfile.FileTooLarge(),
		"tooManyKeys":   message.New("The file has more keys than the limit of 20,000."),
		"lineTooLarge":  message.New("The value on line {0} is larger than the limit of {1} KiB."),
		"hasNUL":        message.New("Line {0} holds a NUL byte, so this is not text, or it is UTF-16 without a byte order mark. Save it as UTF-8."),
		"notUnicode":    message.New("It has bytes that are not valid {0}, which this page could not keep. Save it as UTF-8."),
		"noSuchKey":     message.New("The template does not allow a key of that name."),
	}
}
