package proc_test

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/test/testenv"
)

func TestStackFollowsTheLimitOnMemory(t *testing.T) {
	for memory, want := range map[int64]string{0: "516096\n", 64 << 20: "57344\n", 1 << 40: "1048576\n"} {
		s := shell("ulimit -s")
		s.Limits.Memory = memory
		if got := string(run(t, s).Stdout); got != want {
			t.Errorf("with %d bytes of memory the stack has %q KiB, want %q", memory, got, want)
		}
	}
}

func TestNoSignalIsBlocked(t *testing.T) {
	runtime.LockOSThread() // for good, so that the thread ends with the test
	var alarm unix.Sigset_t
	alarm.Val[0] = 1 << (unix.SIGALRM - 1)
	if err := unix.PthreadSigmask(unix.SIG_BLOCK, &alarm, nil); err != nil {
		t.Fatal(err)
	}
	r := run(t, proc.Spec{Argv: []string{"grep", "SigBlk", "/proc/self/status"}})
	if got := string(r.Stdout); got != "SigBlk:\t0000000000000000\n" {
		t.Errorf("got %q", got)
	}
}

func TestWaitingInVforkIsSleep(t *testing.T) {
	t.Parallel()
	source := write(t, "a.c", "#include <unistd.h>\nint main(void) { if (!vfork()) sleep(20); _exit(0); }", 0o600)
	program := filepath.Join(t.TempDir(), "a")
	if words, err := exec.Command(testenv.Need(t, "gcc"), "-o", program, source).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, words)
	}
	r := run(t, proc.Spec{Argv: []string{program}, Limits: proc.Limits{Time: 100 * time.Millisecond}})
	wantAbort(t, r, proc.Timeout, "over 100ms")
}
