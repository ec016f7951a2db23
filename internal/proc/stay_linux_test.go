package proc_test

import (
	"runtime"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/umpire/umpire/internal/proc"
)

func TestStayHoldsOneProcessorUntilLeave(t *testing.T) {
	runtime.LockOSThread() // so that the same thread is asked afterwards
	defer runtime.UnlockOSThread()
	allowed := func() (set unix.CPUSet) {
		if err := unix.SchedGetaffinity(0, &set); err != nil {
			t.Fatal(err)
		}
		return set
	}
	before := allowed()
	processor, leave := proc.Stay()
	during := allowed()
	leave()
	if during.Count() != 1 || !during.IsSet(processor) {
		t.Errorf("stays on processor %d, but may use %v", processor, during)
	}
	if after := allowed(); after != before {
		t.Errorf("may use %v afterwards, and %v before", after, before)
	}
}
