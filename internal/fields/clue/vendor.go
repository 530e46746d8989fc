package clue

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// Vendor is a well-known outside service, or a protocol for reaching one.
type Vendor struct {
	Name string // as it is usually written
	Kind VendorKind
}

// VendorKind says how likely an app is to run without a vendor.
type VendorKind uint8

// The kinds of vendor. The zero value is for a word that names none.
const (
	Extra   VendorKind = iota + 1 // sign-in, payments, monitoring and the like, which apps start without
	Model                         // an AI provider, which may be what the app is built on
	Storage                       // which a bundled server may stand in for
	Mail
)

var vendors = sync.OnceValue(func() map[string]Vendor {
	all := make(map[string]Vendor, 192)
	for kind, names := range map[VendorKind]string{
		Extra: "Airtable Akismet Algolia Amplitude Apple Asana Atlassian Auth0 Authelia Authentik Azure Bing Bitbucket Blackfire " +
			"Braintree Brave Brevo Bugsnag CAS Cloudflare Cognito Crisp Cypress Datadog DeepL DingTalk Discord Dropbox E2E Entra Evernote Exa " +
			"Facebook FCM Feishu Figma Firecrawl Giphy Gitea GitHub GitLab Google hCaptcha Honeybadger HubSpot Iframely Imgur " +
			"Instagram Intercom Jira Keycloak Langfuse LangSmith Lark LDAP Linear LinkedIn Mailchimp Mailgun Mailjet Mapbox " +
			"Matomo Mattermost MaxMind Microsoft Mixpanel Netlify NewRelic Notion OIDC Okta OpenID Paddle PagerDuty PayPal Pexels Plaid " +
			"Playwright PostHog Postmark Pusher Pushover Razorpay reCAPTCHA Reddit Resend Rollbar Salesforce SAML SendGrid Sentry SerpApi " +
			"Serper Slack SparkPost Spotify Stripe Tavily Telegram Tenor Trello Tumblr Turnstile Twilio Twitch Twitter Unsplash " +
			"Vercel Vonage WeChat WhatsApp YouTube Zapier Zendesk Zoho Zoom " +
			"Axiom Bitwarden Bluesky Chargebee Fitbit Garmin Gotify Honeycomb IGDB LastFM LemonSqueezy Logtail MapTiler Ngrok OMDb OneSignal " +
			"Pinterest Strava TikTok Tinybird",
		Model: "Anthropic Bedrock Cerebras Cohere DashScope DeepSeek ElevenLabs Fireworks Gemini Groq HuggingFace Jina LLM Mistral " +
			"Moonshot Ollama OpenAI OpenRouter Perplexity Replicate Together Voyage xAI",
		Storage: "Backblaze Cloudinary GCS R2 S3",
	} {
		for name := range strings.FieldsSeq(names) {
			all[strings.ToUpper(name)] = Vendor{name, kind}
		}
	}
	all["AWS"], all["SMTP"] = all["S3"], Vendor{"Mail", Mail}
	return all
})

// VendorNamed finds the vendor that an upper-case word names.
func VendorNamed(word string) Vendor { return vendors()[word] }

// Vendor finds the first vendor in a name, and gives the words after it.
func (n Name) Vendor() (Vendor, Name) {
	for i, word := range n {
		if vendor := VendorNamed(word); vendor.Kind != 0 {
			return vendor, n[i+1:]
		}
		if i+1 < len(n) && n[i:i+1].Has("OPEN", "HUGGING", "NEW", "DEEP", "ELEVEN") {
			if vendor := VendorNamed(word + n[i+1]); vendor.Kind != 0 {
				return vendor, n[i+2:]
			}
		}
	}
	opensWithMail := len(n) > 1 && n[:1].Has("MAIL", "EMAIL", "EMAILS", "MAILER")
	if opensWithMail || n.Has("FROM") && n.Has("EMAIL", "MAIL") {
		return VendorNamed("SMTP"), n[1:]
	}
	return Vendor{}, n[1:]
}

// Stem is the name without the prefix that the app gives all its keys, or that a framework asks for.
func (n Name) Stem(appPrefix string) Name {
	for len(n) > 1 && (n[0] == appPrefix || n[:1].Has("NEXT", "NUXT", "EXPO", "VITE", "PUBLIC", "PRIVATE", "DJANGO")) {
		n = n[1:]
	}
	return n
}

// Is reports whether the name, with underscores between its words, is one of those given.
func (n Name) Is(names ...string) bool { return len(n) > 0 && slices.ContainsFunc(names, n.spells) }

func (n Name) spells(name string) bool {
	for i, word := range n {
		rest, found := strings.CutPrefix(name, word)
		if i == len(n)-1 || !found {
			return found && rest == ""
		}
		if name, found = strings.CutPrefix(rest, "_"); !found {
			break
		}
	}
	return false
}

var usualNames = sync.OnceValue(func() map[string]string {
	const names = "2FA AD AI API AWS CDN CORS CSRF DB DNS Django Docker Elasticsearch gRPC HTTP HTTPS ID IMAP iOS IP JSON JWT Laravel LLM " +
		"MariaDB MCP Meilisearch Memcached MFA MinIO MongoDB MySQL Nginx OAuth OAuth2 OCR OTP PDF PHP Postgres PostgreSQL RabbitMQ RAG Redis " +
		"SMS SMTP SQLite SSL SSO TLS TOTP Traefik UI URL URLs Valkey VAPID WebSocket"
	all := make(map[string]string, 64)
	for name := range strings.FieldsSeq(names) {
		all[strings.ToUpper(name)] = name
	}
	return all
})

// UsualName gives the name of a product or an abbreviation that an upper-case word stands for, or "".
func UsualName(word string) string { return cmp.Or(usualNames()[word], VendorNamed(word).Name) }
