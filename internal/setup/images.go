package setup

import "configui/internal/message"

// image is a server that apps commonly bundle, as its own documentation describes it.
type image struct {
	kind        string
	names       []string // of its images, without the owner
	port        string
	dataDir     string   // a service that mounts something here runs it, whatever its image is called
	schemes     []string // of the URLs that reach it
	words       []string // by which keys name it
	isStore     bool     // keys also call it DB or DATABASE
	logins      []account
	needsSymbol bool   // it refuses a password of letters and digits alone
	assumed     string // the password that its clients send when a URL has no login
	flag        string // gives the password on its command line
	// rotate says how to change a user's password, for a server that reads it only when its data is first made.
	rotate func(user string) message.Text
}

// account names the variables with which an image sets up one login.
type account struct {
	password, user, database string
	defaultUser              string
	owner                    string // only this owner's images read them
}

var images = [...]image{
	{
		kind: "postgres", port: "5432", dataDir: "/var/lib/postgresql", isStore: true,
		names:   []string{"postgres", "postgresql", "postgis", "pgvector", "pgvecto-rs", "timescaledb", "timescaledb-ha", "paradedb", "pgautoupgrade"},
		schemes: []string{"postgres", "postgresql", "postgis", "pgsql", "psql", "ecto"},
		words:   []string{"POSTGRES", "POSTGRESQL", "PG", "PGPASSWORD", "PGSQL", "PSQL"},
		logins: []account{
			{password: "POSTGRES_PASSWORD", user: "POSTGRES_USER", database: "POSTGRES_DB", defaultUser: "postgres"},
			{password: "POSTGRESQL_PASSWORD", user: "POSTGRESQL_USERNAME", database: "POSTGRESQL_DATABASE", defaultUser: "postgres", owner: "bitnami"},
		},
		rotate: func(user string) message.Text {
			return message.New("In psql, run: ALTER USER \"{0}\" PASSWORD 'the new password';", user)
		},
	},
	{
		kind: "mysql", port: "3306", dataDir: "/var/lib/mysql", isStore: true,
		names:   []string{"mysql", "mysql-server", "mariadb", "percona", "percona-server"},
		schemes: []string{"mysql", "mysql2", "mariadb", "mysqli"},
		words:   []string{"MYSQL", "MARIADB"},
		logins: []account{
			{password: "MARIADB_PASSWORD", user: "MARIADB_USER", database: "MARIADB_DATABASE"},
			{password: "MYSQL_PASSWORD", user: "MYSQL_USER", database: "MYSQL_DATABASE"},
			{password: "MARIADB_ROOT_PASSWORD", defaultUser: "root"},
			{password: "MYSQL_ROOT_PASSWORD", defaultUser: "root"},
		},
		rotate: func(user string) message.Text {
			if user == "root" { // the images make it twice, and health checks use the second
				return message.New("In its SQL client, as root, run: ALTER USER IF EXISTS 'root'@'%' IDENTIFIED BY 'the new password', 'root'@'localhost' IDENTIFIED BY 'the new password';")
			}
			return message.New("In its SQL client, as root, run: ALTER USER '{0}'@'%' IDENTIFIED BY 'the new password';", user)
		},
	},
	{
		kind: "mongo", port: "27017", dataDir: "/data/db", isStore: true,
		names:   []string{"mongo", "mongodb", "mongodb-community-server"},
		schemes: []string{"mongodb"},
		words:   []string{"MONGO", "MONGODB"},
		logins: []account{
			{password: "MONGO_INITDB_ROOT_PASSWORD", user: "MONGO_INITDB_ROOT_USERNAME"},
			{password: "MONGODB_PASSWORD", user: "MONGODB_USERNAME", owner: "bitnami"},
			{password: "MONGODB_ROOT_PASSWORD", user: "MONGODB_ROOT_USER", defaultUser: "root", owner: "bitnami"},
		},
		rotate: func(user string) message.Text {
			return message.New("In mongosh, in the database that has the user (admin, for the root user), run: db.changeUserPassword(\"{0}\", passwordPrompt())", user)
		},
	},
	{
		kind: "redis", port: "6379", flag: "--requirepass",
		names:   []string{"redis", "valkey", "keydb", "dragonfly", "redis-stack", "redis-stack-server"},
		schemes: []string{"redis", "rediss", "valkey"},
		words:   []string{"REDIS", "VALKEY", "KEYDB"},
		logins:  []account{{password: "REDIS_PASSWORD", owner: "bitnami"}, {password: "VALKEY_PASSWORD", owner: "bitnami"}},
	},
	{
		kind: "rabbitmq", port: "5672", dataDir: "/var/lib/rabbitmq",
		names:   []string{"rabbitmq"},
		schemes: []string{"amqp", "amqps", "pyamqp"},
		words:   []string{"RABBITMQ", "RABBIT", "AMQP"},
		assumed: "guest",
		logins: []account{
			{password: "RABBITMQ_PASSWORD", user: "RABBITMQ_USERNAME", defaultUser: "user", owner: "bitnami"},
			{password: "RABBITMQ_DEFAULT_PASS", user: "RABBITMQ_DEFAULT_USER", defaultUser: "guest"},
		},
		rotate: func(user string) message.Text {
			return message.New("In its container, run: rabbitmqctl change_password {0}", user)
		},
	},
	{
		kind: "minio", port: "9000", names: []string{"minio"}, words: []string{"MINIO", "S3", "AWS", "STORAGE"},
		logins: []account{
			{password: "MINIO_ROOT_PASSWORD", user: "MINIO_ROOT_USER", defaultUser: "minioadmin"},
			{password: "MINIO_SECRET_KEY", user: "MINIO_ACCESS_KEY"},
		},
	},
	{
		kind: "elasticsearch", port: "9200", names: []string{"elasticsearch"}, words: []string{"ELASTIC", "ELASTICSEARCH", "ES"},
		logins: []account{{password: "ELASTIC_PASSWORD", defaultUser: "elastic"}},
		rotate: func(user string) message.Text {
			return message.New("In its container, run: elasticsearch-reset-password -i -u {0}", user)
		},
	},
	{
		kind: "opensearch", port: "9200", needsSymbol: true, names: []string{"opensearch"}, words: []string{"OPENSEARCH"},
		logins: []account{{password: "OPENSEARCH_INITIAL_ADMIN_PASSWORD", defaultUser: "admin"}},
		rotate: func(user string) message.Text {
			return message.New("Change the password of {0} with its security API.", user)
		},
	},
	{
		kind: "clickhouse", port: "8123", dataDir: "/var/lib/clickhouse",
		names: []string{"clickhouse", "clickhouse-server"}, schemes: []string{"clickhouse"}, words: []string{"CLICKHOUSE"},
		logins: []account{{password: "CLICKHOUSE_PASSWORD", user: "CLICKHOUSE_USER", defaultUser: "default"}},
	},
	{
		kind: "mssql", port: "1433", dataDir: "/var/opt/mssql", isStore: true,
		schemes: []string{"sqlserver", "mssql"}, words: []string{"MSSQL", "SQLSERVER"},
		logins: []account{{password: "MSSQL_SA_PASSWORD", defaultUser: "sa"}, {password: "SA_PASSWORD", defaultUser: "sa"}},
		rotate: func(user string) message.Text {
			return message.New("In sqlcmd, run: ALTER LOGIN {0} WITH PASSWORD = 'the new password';", user)
		},
	},
	{
		kind: "neo4j", port: "7687", names: []string{"neo4j"}, schemes: []string{"neo4j", "bolt"}, words: []string{"NEO4J"},
		logins: []account{{password: "NEO4J_AUTH", defaultUser: "neo4j"}},
		rotate: func(user string) message.Text {
			return message.New("In cypher-shell, run: ALTER USER {0} SET PASSWORD 'the new password' CHANGE NOT REQUIRED;", user)
		},
	},
	{
		kind: "couchdb", port: "5984", names: []string{"couchdb"}, words: []string{"COUCHDB", "COUCH"},
		logins: []account{{password: "COUCHDB_PASSWORD", user: "COUCHDB_USER"}},
	},
	{
		kind: "influxdb", port: "8086", names: []string{"influxdb"}, words: []string{"INFLUXDB", "INFLUX"},
		logins: []account{{password: "DOCKER_INFLUXDB_INIT_PASSWORD", user: "DOCKER_INFLUXDB_INIT_USERNAME"}, {password: "DOCKER_INFLUXDB_INIT_ADMIN_TOKEN"}},
		rotate: func(string) message.Text {
			return message.New("Change it with `influx user password`, or make a token with `influx auth create`.")
		},
	},
	{
		kind: "meilisearch", port: "7700", flag: "--master-key", names: []string{"meilisearch"}, words: []string{"MEILI", "MEILISEARCH"},
		logins: []account{{password: "MEILI_MASTER_KEY"}},
	},
	{
		kind: "typesense", port: "8108", flag: "--api-key", names: []string{"typesense"}, words: []string{"TYPESENSE"},
		logins: []account{{password: "TYPESENSE_API_KEY"}},
	},
	{
		kind: "qdrant", port: "6333", names: []string{"qdrant"}, words: []string{"QDRANT"},
		logins: []account{{password: "QDRANT__SERVICE__API_KEY"}},
	},
	{
		kind: "weaviate", port: "8080", names: []string{"weaviate"}, words: []string{"WEAVIATE"},
		logins: []account{{password: "AUTHENTICATION_APIKEY_ALLOWED_KEYS"}},
	},
	{kind: "memcached", port: "11211", names: []string{"memcached"}, schemes: []string{"memcached"}, words: []string{"MEMCACHED", "MEMCACHE"}},
}

// toolImages run beside an app and are not the app.
var toolImages = [...]string{
	"adminer", "pgadmin4", "phpmyadmin", "mongo-express", "redisinsight", "redis-commander", "kibana", "mc", "pgbouncer",
	"mailpit", "mailhog", "maildev", "mailcatcher", "inbucket", "smtp4dev", "localstack", "azurite", "nats", "kafka", "zookeeper",
}
