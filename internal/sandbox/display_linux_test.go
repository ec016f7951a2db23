package sandbox

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/internal/test/testenv"
)

func TestDisplayIsTheOnlySocket(t *testing.T) {
	xvfb := testenv.Need(t, "Xvfb")
	tcp, local := must(net.Listen("tcp4", "127.0.0.1:0")), must(net.Listen("unix", publicFile(t, "")+"-socket"))
	// Its address is as long as a display's.
	lookalike := must(net.ListenUnix("unix",
		&net.UnixAddr{Net: "unix", Name: fmt.Sprintf("@umpire-test-%09d", os.Getpid())}))
	defer func() { _, _, _ = tcp.Close(), local.Close(), lookalike.Close() }()
	check(t, os.Chmod(local.Addr().String(), 0o777))
	fonts := filepath.Dir(publicFile(t, ""))
	check(t, os.WriteFile(filepath.Join(fonts, "fonts.dir"), []byte("0\n"), 0o644))

	atLevels(t, None, User, func(t *testing.T, c Config) {
		c.Display = xvfb
		box, expect := open(t, c, fonts), refused
		if c.Level == None {
			expect = allowed // which shows that the attempts are sound
		}
		allowed(t, box, "display", "cookie")
		refused(t, box, "display", "none")
		expect(t, box, "fonts", fonts)
		expect(t, box, "tcp", tcp.Addr().(*net.TCPAddr).Port)
		expect(t, box, "connect", local.Addr())
		expect(t, box, "listen", "own-socket")

		allowed(t, box, "abstract", strings.TrimPrefix(lookalike.Addr().String(), "@"))
		wait := 20 * time.Millisecond
		if c.Level == None {
			wait = time.Minute
		}
		check(t, lookalike.SetDeadline(time.Now().Add(wait)))
		caller, err := lookalike.Accept()
		if err == nil {
			_ = caller.Close()
		}
		if (err == nil) != (c.Level == None) {
			t.Errorf("a socket that looks like the display was reached: %v", err == nil)
		}
	})
}

// A collection stops every goroutine, so nothing in the agent may wait for another during a system call.
func TestDisplayStartsWhileTheAgentCollectsGarbage(t *testing.T) {
	xvfb := testenv.Need(t, "Xvfb")
	atLevels(t, Namespaces, User, func(t *testing.T, c Config) {
		c.Display, c.agentEnv = xvfb, []string{collecting + "=1"}
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		box, err := Start(ctx, c)
		check(t, err)
		allowed(t, box, "display", "cookie")
		check(t, box.Close())
	})
}

func TestDisplayFailureIsAnError(t *testing.T) {
	testenv.Need(t, "Xvfb") // for its keymaps
	broken := testenv.Need(t, "false")
	atLevels(t, None, User, func(t *testing.T, c Config) {
		c.Display, c.noSeccomp = broken, c.Level == User
		want := "the private display does not start"
		if c.noSeccomp {
			want = errNoReferee.Error()
		}
		box, err := Start(t.Context(), c)
		if err == nil {
			err = errors.Join(errors.New("the box started"), box.Close())
		}
		if !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "user namespaces") {
			t.Errorf("got %v, want %q and no cure for something else", err, want)
		}
	})
}
