// Package scratchpg runs a throwaway PostgreSQL server, from the programs installed on the machine.
package scratchpg

import (
	"bufio"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// The script owns the server, and removes it when its standard input closes. That happens even if
// the Go process is killed, so no server is ever left behind.
const script = `
trap '' INT TERM HUP PIPE
cd /
dir=$(mktemp -d /tmp/rejeu-postgres.XXXXXX) || exit
trap '"$1/pg_ctl" -D "$dir/data" -m immediate stop >/dev/null 2>&1; rm -rf "$dir"' EXIT
"$1/initdb" -D "$dir/data" -U postgres -A trust -E UTF8 --no-locale --no-sync >&2 || exit
"$1/pg_ctl" -D "$dir/data" -l "$dir/log" -w -t 300 start >&2 \
	-o "-k $dir -c listen_addresses= -c fsync=off -c max_connections=500" || exit
echo "$dir"
read -r _
`

// Start gives the URL of a new, empty server that listens on a private socket. The server ends
// when stop is called, or with this process; until then the caller must keep stop reachable.
func Start() (address string, stop func(), err error) {
	programs, err := findPrograms()
	if err != nil {
		return "", nil, err
	}
	command := []string{"sh", "-c", script, "sh", programs}
	if os.Geteuid() == 0 { // PostgreSQL refuses to run as root
		command = append([]string{"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"}, command...)
	}
	owner := exec.Command(command[0], command[1:]...)
	var log strings.Builder
	owner.Stderr = &log
	leash, inErr := owner.StdinPipe()
	output, outErr := owner.StdoutPipe()
	if err := errors.Join(inErr, outErr, owner.Start()); err != nil {
		return "", nil, err
	}
	stop = func() {
		_ = leash.Close()
		_ = owner.Wait()
	}
	folder, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		stop()
		return "", nil, fmt.Errorf("PostgreSQL did not start: %s", log.String())
	}
	return "postgres://postgres@/postgres?host=" + url.QueryEscape(strings.TrimSpace(folder)), stop, nil
}

func findPrograms() (string, error) {
	if initdb, err := exec.LookPath("initdb"); err == nil {
		return filepath.Dir(initdb), nil
	}
	if debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(debian) > 0 {
		return filepath.Dir(slices.Max(debian)), nil
	}
	return "", errors.New("PostgreSQL is not installed: initdb is neither on PATH nor under /usr/lib/postgresql")
}
