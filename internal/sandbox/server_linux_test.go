package sandbox

import (
	"bufio"
	"fmt"
	"testing"
	"time"

	"github.com/umpire/umpire/internal/proc"
)

func TestServerIsNotBlamedForOurDelay(t *testing.T) {
	atLevels(t, None, Namespaces, func(t *testing.T, c Config) {
		s := must(open(t, c).Serve(t.Context(), []string{trial(t)}, proc.Limits{}))
		defer s.Close()
		stop := s.Watch(proc.Limits{Time: 100 * time.Millisecond})
		must(fmt.Fprintln(s, "access ."))
		reply := must(bufio.NewReader(s).ReadString('\n'))
		// We are held up until the watchdog has ended the idle server.
		_, _ = s.replies.Read(make([]byte, 1))
		if breach := stop(); reply != "ok\n" || breach != (proc.Breach{}) {
			t.Errorf("the finished case: %q, %+v", reply, breach)
		}
		if reply, breach := ask(s, proc.Limits{}, "access ."); reply != "" || breach != (proc.Breach{}) {
			t.Errorf("the next case: %q, %+v", reply, breach)
		}
	})
}
