package proc

import (
	"os/exec"
	"testing"
	"time"
)

// Nothing is fed or collected here, as if the machine gave us no turn.
func TestWaitingForUsIsNotCounted(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		script    string
		fed, held bool
	}{
		{"read line", false, true},
		{"head -c 1000000 /dev/zero", true, true},
		{"sleep 60", true, false},
	} {
		r, err := launch(t.Context(), Spec{Argv: []string{"/bin/sh", "-c", c.script}})
		if err != nil {
			t.Fatal(err)
		}
		r.fed.Store(c.fed)
		// A shell that is starting a program sleeps for a moment on its own account.
		for asleep := 0; asleep < 10; time.Sleep(time.Millisecond) {
			if asleep++; r.tree.measure(0).awake {
				asleep = 0
			}
		}
		looks := make(chan struct{})
		a := account{limits: Limits{Time: time.Hour}, held: r.heldUp, check: func([]int) Breach {
			looks <- struct{}{}
			return Breach{}
		}}
		dog := watch(r.tree, a, time.Millisecond, r.stop)
		for asleep := 0; asleep < 3; {
			<-looks
			if !r.tree.measure(0).awake {
				asleep++
			}
		}
		go func() { dog.Stop(); close(looks) }()
		for range looks {
			continue
		}
		if counted := dog.account.asleep > 0; counted == c.held {
			t.Errorf("%s: %v of sleep was counted", c.script, dog.account.asleep)
		}
		r.tree.kill()
		_ = r.tree.finish(r.cmd)
		r.pipes.close()
	}
}

func TestPartnersTimeIsTheProgramsOwn(t *testing.T) {
	t.Parallel()
	partner := exec.CommandContext(t.Context(), "yes")
	if err := partner.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = partner.Process.Kill(), partner.Wait() }()
	const limit = 100 * time.Millisecond
	s := Spec{Argv: []string{"sleep", "60"}, Limits: Limits{Time: limit}, Partner: partner.Process.Pid}
	r, err := Run(t.Context(), s)
	if err != nil || r.Abort != Timeout {
		t.Fatalf("%+v, %v", r, err)
	}
	if p, _ := readProcess(procDir(partner.Process.Pid)); p.cpu < limit {
		t.Errorf("the program was stopped when its partner had had only %v", p.cpu)
	}
}
