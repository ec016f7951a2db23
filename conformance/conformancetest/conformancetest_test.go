package conformancetest_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/conformance/conformancetest"
)

type recorder struct {
	testing.TB
	said []string
}

func (r *recorder) Errorf(format string, args ...any) {
	r.said = append(r.said, "error: "+fmt.Sprintf(format, args...))
}

func (r *recorder) Logf(format string, args ...any) {
	r.said = append(r.said, "log: "+fmt.Sprintf(format, args...))
}

func TestRun(t *testing.T) {
	says := func(m *conformance.Mismatch, err error) conformance.Judge {
		return func(context.Context, []byte, conformance.Outcome) (*conformance.Mismatch, error) { return m, err }
	}
	var ran atomic.Bool
	right, exact := func(n int) int { return n + n }, doubling().Judge
	for _, tt := range []struct {
		name   string
		double func(int) int
		judge  conformance.Judge
		want   []string // parts of the only message
	}{
		{"pass", right, exact, nil},
		{
			"crash", func(int) int { panic("oops") }, exact,
			[]string{"error: rule double: crash", "panic: oops", "stderr: "},
		},
		{"flaky", func(n int) int {
			if ran.Swap(true) {
				return n + n
			}
			return -1
		}, exact, []string{"error: rule double: flaky", `got  "-1"`}},
		{
			"note", right, says(&conformance.Mismatch{Note: true, Explanation: "odd"}, nil),
			[]string{"log: rule double: note", "odd"},
		},
		{
			"invisible character", right, says(&conformance.Mismatch{Line: 1, Want: "a", Got: "a\u00a0"}, nil),
			[]string{`"a\u00a0"`},
		},
		{
			"judge fails", right, says(nil, errors.New("disk full")),
			[]string{"error: rule double: could not judge: disk full"},
		},
		{"malformed check", right, nil, []string{"error: could not judge", "set Judge"}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			r, check := &recorder{TB: t}, doubling()
			check.Judge = tt.judge
			conformancetest.Run(r, doubler(tt.double), []conformance.Check{check}, conformance.Options{})
			if len(r.said) != min(len(tt.want), 1) {
				t.Fatalf("messages: %q", r.said)
			}
			for _, part := range tt.want {
				if !strings.Contains(r.said[0], part) {
					t.Errorf("%q is not in %q", part, r.said[0])
				}
			}
		})
	}
}
