package conformance_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/umpire/umpire/conformance"
)

// wantKind takes "" for no failure.
func wantKind(t *testing.T, want conformance.Kind) func(*conformance.Failure, error) *conformance.Failure {
	return func(f *conformance.Failure, err error) *conformance.Failure {
		t.Helper()
		if err != nil || (f == nil) != (want == "") || f != nil && f.Kind != want {
			t.Fatalf("got %+v and the error %v, want the kind %q", f, err, want)
		}
		return f
	}
}

func TestTrialJudgesOnlyWhatIsAdmitted(t *testing.T) {
	trial, c := conformance.Trial{Subject: wrongFrom(500)}, echoCheck(0)
	c.Admit = func(_ context.Context, input []byte) (bool, error) { return numberIn(input) != 600, nil }
	wantKind(t, "")(trial.Try(t.Context(), c, []byte("499")))
	wantKind(t, conformance.WrongOutput)(trial.Try(t.Context(), c, []byte("500")))
	wantKind(t, "")(trial.Try(t.Context(), c, []byte("600")))
}

func TestTrialConfirmsOnlyWhatTheFreshSubjectRepeats(t *testing.T) {
	trial, c := conformance.Trial{Subject: wrongFrom(500), Fresh: wrongFrom(700)}, echoCheck(0)
	for input, want := range map[string]conformance.Kind{"600": "", "700": conformance.WrongOutput} {
		found := wantKind(t, conformance.WrongOutput)(trial.Try(t.Context(), c, []byte(input)))
		wantKind(t, want)(trial.Confirm(t.Context(), c, found))
	}
}

func TestTrialHurriesAfterAHangAndDoesNotConfirmASlowRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		takes := []time.Duration{quick, forever, slow}
		trial := conformance.Trial{Subject: &sleeper{takes: func(n int) time.Duration { return takes[n] }}}
		c, ctx := echoCheck(0), t.Context()
		wantKind(t, "")(trial.Hurry(ctx, c, []byte("0"), 0))
		hang := wantKind(t, conformance.Timeout)(trial.Hurry(ctx, c, []byte("1"), 0))
		suspect := wantKind(t, conformance.Timeout)(trial.Hurry(ctx, c, []byte("2"), 0))
		wantKind(t, conformance.Timeout)(trial.Confirm(ctx, c, hang))
		wantKind(t, "")(trial.Confirm(ctx, c, suspect))
	})
}
