package connection

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"configui/internal/fields"
	"configui/internal/message"
)

func aimRedis(s settings) (Target, error) {
	t, err := locate(s)
	if err != nil {
		return t, err
	}
	t.Port = cmp.Or(t.Port, 6379)
	if t.URL.Scheme == "tcp" || t.URL.Scheme == "tls" { // PHP clients write these in the host
		t.URL.Scheme = strings.NewReplacer("tcp", "redis", "tls", "rediss").Replace(t.URL.Scheme)
	}
	choices := []string{t.URL.Scheme}
	for _, key := range s.security {
		choices = append(choices, strings.ToLower(s.get(key)))
	}
	for _, choice := range choices {
		if fields.MeansTrue(choice) || slices.Contains([]string{"rediss", "valkeys", "tls", "ssl"}, choice) {
			t.Encryption = FromStart
		}
	}
	if fields.MeansTrue(t.option("skip_verify")) || isOff(strings.TrimPrefix(t.option("ssl_cert_reqs"), "cert_")) {
		t.Trust = CheckNothing
	}
	s.readRedisLogin(&t)
	if s.isMessenger(t) {
		t.Database = ""
	}
	t.Database = cmp.Or(t.option("dbindex"), t.Database)
	if !isDatabaseNumber(t.Database) {
		return t, message.New("The Redis database for {0} is not a number.", s.addressKey())
	}
	return t, nil
}

func (s settings) readRedisLogin(t *Target) {
	t.Password = cmp.Or(t.Password, t.URL.Query().Get("auth")) // Symfony's
	t.IgnoresSparePassword = s.has(ignoresSpareRedisPassword)
	switch {
	case t.Password != "":
	case !t.hasLoneLogin || t.User == "default":
		t.User = "" // clients sign in only with a password
	case s.has(takesRedisUser):
		t.advise(message.New("The app's client takes the word before the @ for a user. If it is the password, put a colon before it."), CauseCredentials)
	default:
		t.User, t.Password = "", t.User
		if !s.uses(takesRedisUser.without...) || s.uses(takesRedisUser.with...) {
			t.Caveat = message.New("The word before the @ was sent as the password. Some clients take it for a user, unless a colon stands before it.")
		}
	}
}

// isMessenger reports a transport of Symfony's Messenger, whose path names a stream.
func (s settings) isMessenger(t Target) bool {
	words := wordsOf(strings.ToUpper(s.addressKey()))
	isQueue := slices.Contains(words, "DSN") && hasAny(words, []string{"TRANSPORT", "QUEUE"})
	hasMessenger := s.uses("symfony/messenger", "symfony/redis-messenger")
	return slices.Contains(words, "MESSENGER") || hasMessenger && (isQueue || !isDatabaseNumber(t.Database))
}

func isDatabaseNumber(text string) bool {
	_, err := strconv.ParseUint(cmp.Or(text, "0"), 10, 31)
	return err == nil
}
