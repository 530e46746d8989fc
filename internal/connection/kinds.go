package connection

import (
	"slices"
	"strings"
)

// Kind is a kind of server, spelt as a template declares it.
type Kind string

// The kinds of test.
const (
	Postgres Kind = "postgres"
	MySQL    Kind = "mysql"
	Redis    Kind = "redis"
	SMTP     Kind = "smtp"
	HTTP     Kind = "http"
	OpenAI   Kind = "openai"
	S3       Kind = "s3"
)

// traits are all that tells one kind from another, short of dialling.
type traits struct {
	kind    Kind
	title   string
	schemes []string // of its URLs, as SQLAlchemy, Doctrine, Celery and the like spell them
	words   []string // that name it in a key
	port    string   // that names it where no word does
	image   string   // the prefix of the variables that set up its Docker image
	// aim works out where to connect and how. A message.Text says what is wrong with the settings.
	aim func(settings) (Target, error)
}

var kinds = []traits{
	{
		kind: Postgres, title: "PostgreSQL", port: "5432", image: "POSTGRES_", aim: aimPostgres,
		schemes: []string{"postgres", "postgresql", "pgsql", "pdo-pgsql", "postgis"},
		words:   []string{"POSTGRES", "POSTGRESQL", "PGSQL", "PG", "PGVECTOR"},
	},
	{
		kind: MySQL, title: "MySQL", port: "3306", image: "MYSQL_", aim: aimMySQL,
		schemes: []string{"mysql", "mariadb", "mysql2", "mysqli", "pdo-mysql", "mysqlgis", "trilogy"},
		words:   []string{"MYSQL", "MARIADB"},
	},
	{
		kind: Redis, title: "Redis", port: "6379", aim: aimRedis,
		schemes: []string{"redis", "rediss", "valkey", "valkeys"},
		words:   []string{"REDIS", "VALKEY"},
	},
	{
		kind: SMTP, title: "SMTP", aim: aimMail,
		schemes: []string{"smtp", "smtps"},
		words:   []string{"SMTP", "MAIL", "EMAIL", "MAILER"},
	},
	// A web address is HTTP unless the keys around it say more.
	{kind: HTTP, title: "HTTP", aim: aimHTTP, schemes: []string{"http", "https"}},
	{kind: OpenAI, title: "OpenAI API", aim: aimOpenAI, schemes: []string{"http", "https"}},
	{kind: S3, title: "S3", aim: aimS3, schemes: []string{"http", "https"}},
}

// Kinds lists the kinds that a template can declare.
func Kinds() []string {
	names := make([]string, len(kinds))
	for i, traits := range kinds {
		names[i] = string(traits.kind)
	}
	return names
}

func findKind(matches func(traits) bool) traits {
	if i := slices.IndexFunc(kinds, matches); i >= 0 {
		return kinds[i]
	}
	return traits{}
}

func (k Kind) traits() traits { return findKind(func(t traits) bool { return t.kind == k }) }

func kindOfScheme(scheme string) Kind {
	return findKind(func(t traits) bool { return t.takes(scheme) }).kind
}

func kindOfWord(word string) Kind {
	return findKind(func(t traits) bool { return slices.Contains(t.words, word) }).kind
}

func kindOfPort(port string) Kind {
	return findKind(func(t traits) bool { return port != "" && t.port == port }).kind
}

// kindOfDatabase reads a driver's name, such as "pgsql" or "django.db.backends.mysql", a host's, or a key's help.
func kindOfDatabase(text string) Kind {
	isPostgres := text == "pg" || strings.Contains(text, "postg") || strings.Contains(text, "pgsql")
	isMySQL := strings.Contains(text, "mysql") || strings.Contains(text, "mariadb")
	switch {
	case isPostgres:
		return Postgres
	case isMySQL:
		return MySQL
	}
	return ""
}

func (t traits) takes(scheme string) bool {
	base, _, _ := strings.Cut(strings.TrimPrefix(strings.ToLower(scheme), "jdbc:"), "+")
	return slices.Contains(t.schemes, base)
}
