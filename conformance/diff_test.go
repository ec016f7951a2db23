package conformance_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/umpire/umpire/conformance"
)

func behaves(o conformance.Outcome, err error) program {
	return func(context.Context, int) (conformance.Outcome, error) { return o, err }
}

func TestDiffJudgesOutputAndCrashesButNotExitStatus(t *testing.T) {
	c := conformance.Check{Inputs: [][]byte{[]byte("7")}, Judge: conformance.Diff(program(echoes))}
	for want, got := range map[string]conformance.Outcome{
		"pass":                {Stdout: []byte("7\r\n"), Stderr: []byte("debug"), Exit: 3},
		"fail wrong-output 7": {Stdout: []byte("7 ")},
		"fail crash 7":        {Stdout: []byte("7"), Abort: conformance.Crash},
		"fail overlimit 7":    {Stdout: []byte("7"), Abort: conformance.Overlimit},
	} {
		expect(t, runOne(t, behaves(got, nil), c, conformance.Options{}), want)
	}
}

func TestDiffDoesNotBlameTheSubjectForTheReference(t *testing.T) {
	for cause, reference := range map[string]program{
		"not installed": behaves(conformance.Outcome{}, errors.New("not installed")),
		"crashed":       behaves(conformance.Outcome{Abort: conformance.Crash}, nil),
		"in time":       behaves(conformance.Outcome{Abort: conformance.Timeout}, nil),
		"bad count":     behaves(conformance.Outcome{Exit: 1, Stderr: []byte("bad count")}, nil),
	} {
		m, err := conformance.Diff(reference)(t.Context(), []byte("7"), conformance.Outcome{Stdout: []byte("7")})
		if m != nil || err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: mismatch %+v, error %v", cause, m, err)
		}
	}
}
