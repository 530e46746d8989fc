//go:build unix

package probe

import (
	"testing"
	"time"

	"configui/internal/connection"
	"configui/internal/testenv/realserver"
)

func TestMySQL(t *testing.T) {
	c := newCertificate(t, time.Hour)
	const password = " IDENTIFIED BY '" + rightSecret + "'"
	accounts := []string{
		"CREATE DATABASE shop", "CREATE DATABASE other",
		"CREATE USER root@'%'" + password, "GRANT ALL ON *.* TO root@'%'",
		"GRANT ALL ON shop.* TO app@'%'" + password,
		"GRANT ALL ON shop.* TO odd@'%' IDENTIFIED BY 'p@ss/word'",
		"GRANT ALL ON shop.* TO careful@'%'" + password + " REQUIRE SSL",
		"CREATE USER locked@'%'" + password + " ACCOUNT LOCK",
	}
	ports := map[string]int{
		"db":    realserver.MariaDB{Setup: accounts, Certificate: c.pem}.Start(t),
		"plain": realserver.MariaDB{Setup: accounts}.Start(t),
	}
	const (
		url     = "DATABASE_URL=mysql://app:RIGHT@server.test:{db}/shop"
		other   = "DATABASE_URL=mysql://app:RIGHT@other.test:{db}/shop"
		careful = "DB_CONNECTION=mariadb; DB_HOST=server.test; DB_PORT={db}; DB_USERNAME=careful; DB_PASSWORD=RIGHT; DB_DATABASE=shop"
	)
	play(t, loopback(c.roots), ports, []scenario{
		{"url", url, "", "Signed in"},
		{"no TLS, and none asked for", "DATABASE_URL=mysql+pymysql://app:RIGHT@server.test:{plain}/shop", "", "Signed in"},
		{"encoded", "DATABASE_URL=mariadb://odd:p%40ss%2Fword@server.test:{db}/shop", "", "Signed in"},
		{"the Go driver's form", "SQL_DSN=odd:p@ss/word@tcp(server.test:{db})/shop?tls=true", "", "Signed in"},
		{"the image's keys", "MYSQL_HOST=server.test; MYSQL_PORT={db}; MYSQL_ROOT_PASSWORD=RIGHT", "", "Signed in"},
		{"TLS if offered", careful, "", "Signed in"},
		{"Laravel asks for no TLS", "uses laravel/framework; " + careful, connection.CauseCredentials, "may also require TLS"},
		{"required", other + "?ssl-mode=REQUIRED", "", "Signed in"},
		{"verified", url + "?ssl-mode=VERIFY_IDENTITY", "", "Signed in"},
		{"another name", other + "?sslaccept=strict", connection.CauseCertificate, "another name"},
		{"no TLS", "DATABASE_URL=mysql://app:RIGHT@server.test:{plain}/shop?ssl-mode=REQUIRED", connection.CauseEncryption, "does not offer"},
		{"wrong password", "DATABASE_URL=mysql://app:WRONG@server.test:{db}/shop", connection.CauseCredentials, "refused the credentials"},
		{"no password", "DATABASE_URL=mysql://app@server.test:{db}/shop", connection.CauseCredentials, "none is filled in"},
		{"locked", "DATABASE_URL=mysql://locked:RIGHT@server.test:{db}", connection.CauseCredentials, "locked"},
		{"another's database", "DATABASE_URL=mysql://app:RIGHT@server.test:{db}/other", connection.CauseDatabase, "may not use"},
		{"no such database", "DATABASE_URL=mysql://root:RIGHT@server.test:{db}/absent", connection.CauseDatabase, "no database of that name"},
	})
}
