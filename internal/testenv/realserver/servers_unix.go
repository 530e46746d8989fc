//go:build unix

package realserver

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"configui/internal/testenv"
)

// Postgres is set up as its Docker image is: with one user, who owns one database.
type Postgres struct {
	User, Password, Database string
	OnlyTLS                  bool
	Certificate
}

// Start returns the port.
func (p Postgres) Start(t testing.TB) int {
	t.Helper()
	initdb := testenv.Program(t, "initdb", "/usr/lib/postgresql/*/bin/initdb")
	postgres := filepath.Join(filepath.Dir(initdb), "postgres")
	h := newHome(t).unprivileged()
	h.run(h.command(initdb, "-D", "data", "--no-sync", "--auth=scram-sha-256", "--username", p.User, "--pwfile", h.write("password", []byte(p.Password))))
	if p.Database != "postgres" {
		create := h.command(postgres, "--single", "-D", "data", "-F", "postgres")
		create.Stdin = strings.NewReader(fmt.Sprintf("CREATE DATABASE %q\n", p.Database))
		h.run(create)
	}
	port := FreePort(t)
	over := "host"
	if p.OnlyTLS {
		over = "hostssl"
	}
	rules := h.write("rules", fmt.Appendf(nil, "%s all %q 127.0.0.1/32 scram-sha-256\n", over, p.User))
	server := h.command(postgres, "-D", "data", "-F", "-h", "127.0.0.1", "-p", fmt.Sprint(port), "-k", "", "--hba_file="+rules)
	if p.Cert != nil {
		server.Args = append(server.Args, "--ssl=on", "--ssl_cert_file="+h.write("cert", p.Cert), "--ssl_key_file="+h.write("key", p.Key))
	}
	h.start(server, "ready to accept connections", os.Interrupt)
	return port
}

// MariaDB has no account that works over the network but those that Setup makes.
type MariaDB struct {
	Setup []string // SQL statements
	Certificate
}

// Start returns the port.
func (m MariaDB) Start(t testing.TB) int {
	t.Helper()
	install, mariadbd := testenv.Program(t, "mariadb-install-db"), testenv.Program(t, "mariadbd", "/usr/sbin/mariadbd")
	h := newHome(t).unprivileged()
	small := []string{"--no-defaults", "--datadir=" + h.path("data"), "--skip-name-resolve", "--innodb-log-file-size=4M", "--innodb-buffer-pool-size=16M"}
	h.run(h.command(install, append(small, "--skip-test-db")...))
	port := FreePort(t)
	setup := h.write("setup.sql", []byte(strings.Join(m.Setup, ";\n")+";\n"))
	server := h.command(mariadbd, append(small, "--bind-address=127.0.0.1", fmt.Sprint("--port=", port), "--socket="+h.path("socket"), "--init-file="+setup)...)
	if m.Cert != nil {
		server.Args = append(server.Args, "--ssl-cert="+h.write("cert", m.Cert), "--ssl-key="+h.write("key", m.Key))
	}
	h.start(server, "ready for connections", os.Kill)
	return port
}

// Redis starts redis-server with these arguments, and returns the port.
func Redis(t testing.TB, args ...string) int {
	t.Helper()
	h, port := newHome(t), FreePort(t)
	server := h.command(testenv.Program(t, "redis-server"), append(args, "--bind", "127.0.0.1", "--port", fmt.Sprint(port), "--save", "")...)
	h.start(server, "Ready to accept connections", os.Interrupt)
	return port
}

// SeaweedFS starts S3-compatible storage with these identities, in its own JSON, and these buckets. It returns the port.
func SeaweedFS(t testing.TB, identities string, buckets ...string) int {
	t.Helper()
	cache, _ := os.UserCacheDir()
	weed := testenv.Program(t, "weed", filepath.Join(cache, "configui-seaweedfs", "bin", "weed"))
	h, ports := newHome(t), freePorts(t, 8)
	server := h.command(weed, "server", "-dir", h.dir, "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false", "-master.peers=none",
		"-filer", "-filer.localSocket", h.path("filer.sock"), "-s3", "-s3.localSocket", h.path("s3.sock"), "-s3.port.iceberg=0",
		"-s3.config", h.write("identities.json", []byte(identities)))
	for i, part := range []string{"s3", "master", "volume", "filer"} {
		server.Args = append(server.Args, fmt.Sprintf("-%s.port=%d", part, ports[2*i]), fmt.Sprintf("-%s.port.grpc=%d", part, ports[2*i+1]))
	}
	h.start(server, "Start Seaweed S3 API Server", os.Kill)
	shell := h.command(weed, "shell", fmt.Sprintf("-master=127.0.0.1:%d.%d", ports[2], ports[3]), fmt.Sprintf("-filer=127.0.0.1:%d.%d", ports[6], ports[7]))
	shell.Stdin = strings.NewReader("s3.bucket.create -name " + strings.Join(buckets, "\ns3.bucket.create -name ") + "\n")
	h.run(shell)
	return ports[0]
}
