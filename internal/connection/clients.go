package connection

import (
	"slices"
	"strings"
)

// habit is a way of reading settings in which client libraries differ. Each list names the packages
// of the clients, or of frameworks that settle which client is in use.
type habit struct{ with, without []string }

var (
	// These end a URL's password at its last "@". libpq, SQLAlchemy and asyncpg end it at the first.
	takesLastAt = habit{
		with: []string{
			"pg", "mysql2", "@prisma/client", "django-environ", "dj-database-url", "laravel/framework", "doctrine/dbal",
			"doctrine/orm", "doctrine/doctrine-bundle", "github.com/jackc/pgx", "github.com/lib/pq",
		},
		without: []string{"sqlalchemy", "flask-sqlalchemy", "sqlmodel", "alembic", "asyncpg", "rails", "activerecord"},
	}
	// node-postgres 8 has its own meanings for sslmode. Ruby's client is called pg too.
	isNodePostgres = habit{
		with: []string{"pg", "pg-promise", "@prisma/adapter-pg"},
		without: []string{
			"rails", "activerecord", "sequel", "postgres", "psycopg", "psycopg2", "psycopg2-binary", "asyncpg",
			"laravel/framework", "doctrine/dbal", "github.com/jackc/pgx", "github.com/lib/pq",
		},
	}
	// These never ask MySQL for TLS unless they are told to. libmysqlclient takes it if it is offered.
	leavesMySQLPlain = habit{
		with:    []string{"laravel/framework", "doctrine/dbal", "doctrine/orm", "mysql", "mysql2", "github.com/go-sql-driver/mysql"},
		without: []string{"rails", "activerecord", "mysqlclient", "pymysql", "mysql-connector-python"},
	}
	// These take the word in redis://word@host for a user. redis-cli, Symfony and Ruby take it for the password.
	takesRedisUser = habit{
		with:    []string{"ioredis", "bullmq", "bull", "redis", "django-redis", "celery", "laravel/framework", "github.com/redis/go-redis"},
		without: []string{"rails", "sidekiq", "redis-client", "symfony/cache", "symfony/framework-bundle", "symfony/redis-messenger"},
	}
	// These carry on when Redis has no password and they have one. Others stop at the refusal of AUTH.
	ignoresSpareRedisPassword = habit{
		with:    []string{"ioredis", "bullmq", "bull", "github.com/redis/go-redis"},
		without: []string{"redis", "celery", "django-redis", "sidekiq", "laravel/framework", "symfony/framework-bundle"},
	}
	isDjangoMail = habit{
		with:    []string{"django", "django-environ", "dj-email-url", "flask-mail"},
		without: []string{"nodemailer"},
	}
)

// has reports whether the app's client is known to have the habit. Where it is not known, tests
// follow the server's own client.
func (s *source) has(h habit) bool { return s.uses(h.with...) && !s.uses(h.without...) }

// uses reports whether the project depends on one of the packages, or on a major version of a Go module.
func (s *source) uses(packages ...string) bool {
	return slices.ContainsFunc(s.Packages, func(listed string) bool {
		module, _, _ := strings.Cut(listed, "/v")
		return slices.Contains(packages, listed) || strings.Contains(module, ".") && slices.Contains(packages, module)
	})
}
