package setup

import (
	"slices"
	"strings"

	"configui/internal/fields"
	"configui/internal/fields/clue"
	"configui/internal/secret"
)

// namesVendor tells a secret of a service or a protocol that a project does not run itself, as a rule.
func namesVendor(name clue.Name) bool {
	return name.Has("OAUTH", "OAUTH2", "OIDC", "OPENID", "SAML", "SSO", "CAPTCHA", "RECAPTCHA", "HCAPTCHA", "TURNSTILE", "S3", "R2", "B2", "OSS", "COS", "SPACES",
		"AWS", "AZURE", "GCP", "GCS", "GOOGLE", "MICROSOFT", "APPLE", "CLOUDFLARE", "CLOUDINARY", "FIREBASE", "DROPBOX", "NGROK", "TAILSCALE",
		"GITHUB", "GITLAB", "BITBUCKET", "SLACK", "DISCORD", "TELEGRAM", "WHATSAPP", "WECHAT", "FEISHU", "TWITTER", "FACEBOOK", "LINKEDIN", "SPOTIFY", "NOTION", "ZOOM",
		"STRIPE", "PAYPAL", "PADDLE", "PLAID", "SHOPIFY", "TWILIO", "SENDGRID", "MAILGUN", "POSTMARK", "RESEND", "PUSHER", "CLERK", "AUTH0", "OKTA",
		"OPENAI", "ANTHROPIC", "GEMINI", "SENTRY", "DATADOG", "POSTHOG", "ALGOLIA",
		"QSTASH", "UPLOADTHING", "LIVEBLOCKS", "POLAR", "LEMONSQUEEZY", "CREEM", "COINBASE", "WORKOS", "KINDE", "MUX")
}

// isOfHostedService tells a secret of a service that a project may run itself, where this one does not.
func (s *Setup) isOfHostedService(name clue.Name) bool {
	for _, word := range name {
		isHosted := clue.Name{word}.Has("SUPABASE", "INNGEST", "LIVEKIT", "LANGFUSE", "ONLYOFFICE", "JITSI")
		if isHosted && !s.runs(word) && !s.isAppName(word) {
			return name.EndsIn("SECRET", "KEY") && !name.Has("ENCRYPTION", "NEXTAUTH")
		}
	}
	return false
}

func (s *Setup) isIssued(f *fields.Field, name clue.Name) bool {
	hasVendorForm := secret.HasTokenPrefix(f.Default) || mentions(f.Default, "sk-", "sk_", "whsec_", "get_", "_from_")
	isHalfOfOutsideLogin := s.isHalfOfPair(f) && !s.runs(name[0])
	isNamedForVendor := namesVendor(name) || s.isOfUnknownVendor(f, name)
	return isNamedForVendor || isHalfOfOutsideLogin || hasVendorForm || clue.ReadProse(f.OwnHelp).SendsToVendor()
}

// isOfUnknownVendor tells a secret that is named after somebody else, with a sample that leaves a gap for "your" value.
func (s *Setup) isOfUnknownVendor(f *fields.Field, name clue.Name) bool {
	const shortest = 3
	isMaker := func(word string) bool { return s.isOutsideWord(word) && !s.runs(word) }
	isGap := mentions(f.Default, "your", "xxx", "...", "***") && !asksForOwnValue(f)
	isForOthers := len(name) >= shortest && name.Has("WEBHOOK", "SIGNING", "ADMIN", "SERVICE", "MASTER", "SESSION") || strings.HasSuffix(f.Key, "SECRET_KEY")
	isNamedForOne := isMaker(name.Stem("")[0]) || isPasswordName(name) && slices.ContainsFunc(name, isMaker)
	return isGap && isForOthers && isNamedForOne
}

func (s *Setup) isHalfOfPair(f *fields.Field) bool {
	return s.sibling(f.Key, "ID", "CLIENT_ID", "APP_ID", "SID", "KEY", "API_KEY", "PUBLIC_KEY", "PUBLISHABLE_KEY", "SITE_KEY", "ACCESS_KEY", "ACCESS_KEY_ID") != ""
}
