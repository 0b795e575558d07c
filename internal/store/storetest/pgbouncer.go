package storetest

import (
	"bufio"
	"cmp"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/rejeu/rejeu/internal/base/must"
)

// Few connections, taken in turn, so that a client seldom gets the same one twice.
const pgbouncerSettings = `
[databases]
rejeu = host=%s port=%d dbname=%s user=%s %s connect_query='SET search_path = %s'
[pgbouncer]
unix_socket_dir = %s
auth_type = any
pool_mode = transaction
default_pool_size = 4
server_round_robin = 1
log_connections = 0
log_disconnections = 0
`

// The script ends PgBouncer when its standard input closes, even if the test is killed.
const pgbouncerScript = `exec 2>&1; PATH=$PATH:/usr/sbin; pgbouncer "$@" & exec >&- 2>&-; read -r _; kill $!; wait`

// PooledURL names a new, empty schema behind a PgBouncer in transaction mode.
func PooledURL(tb testing.TB) string {
	tb.Helper()
	server := must.Get(pgconn.ParseConfig(PostgresURL(tb)))
	folder, err := os.MkdirTemp("/tmp", "rejeu-pgbouncer.") //nolint:usetesting // a socket's path must be short, and open to another user
	must.Succeed(tb, err)
	tb.Cleanup(func() { _ = os.RemoveAll(folder) })
	password := ""
	if server.Password != "" {
		password = "password='" + strings.ReplaceAll(server.Password, "'", "''") + "'"
	}
	settings := filepath.Join(folder, "pgbouncer.ini")
	must.Succeed(tb, os.WriteFile(settings, fmt.Appendf(nil, pgbouncerSettings, server.Host, server.Port, cmp.Or(server.Database, server.User),
		server.User, password, server.RuntimeParams["search_path"], folder), 0o600))

	owner := exec.Command("sh", "-c", pgbouncerScript, "sh", settings)
	if os.Geteuid() == 0 { // PgBouncer refuses to run as root
		const nobody = 65534
		must.Succeed(tb, os.Chown(folder, nobody, nobody))
		owner.Args = append(owner.Args, "--user=nobody")
	}
	input := must.Get(owner.StdinPipe())
	output := must.Get(owner.StdoutPipe())
	must.Succeed(tb, owner.Start())
	tb.Cleanup(func() {
		_ = input.Close()
		_ = owner.Wait()
	})
	var log strings.Builder
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if strings.Contains(lines.Text(), "process up") {
			return "postgres://rejeu@/rejeu?port=6432&host=" + url.QueryEscape(folder)
		}
		fmt.Fprintln(&log, lines.Text())
	}
	tb.Fatalf("PgBouncer did not start: %s", &log)
	return ""
}
