//go:build !linux

package proc_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/internal/proc"
)

// TestPlay is no test: it is the program that the others start.
func TestPlay(*testing.T) {
	switch os.Getenv("PLAY") {
	case "":
		return
	case "a reader for each line":
		time.Sleep(1500 * time.Millisecond)
		for i := 0; ; i++ {
			time.Sleep(time.Duration(i%3) * 100 * time.Millisecond)
			line, err := bufio.NewReader(os.Stdin).ReadString('\n')
			if fmt.Print(line); err == io.EOF {
				break
			}
		}
	case "a dialogue":
		in := bufio.NewReader(os.Stdin)
		for range 3 {
			time.Sleep(700 * time.Millisecond)
			fmt.Print("n? ")
			line, _ := in.ReadString('\n')
			fmt.Print("got ", line)
		}
	case "a loop":
		for {
			runtime.Gosched()
		}
	}
	os.Exit(0)
}

// playBusy runs a part of TestPlay beside eight endless loops for each processor.
func playBusy(t *testing.T, part string, s proc.Spec) proc.Result {
	spec := func(part string, s proc.Spec) proc.Spec {
		s.Argv, s.Env = []string{os.Args[0], "-test.run=^TestPlay$"}, append(os.Environ(), "PLAY="+part)
		return s
	}
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan struct{})
	for range 8 * runtime.NumCPU() {
		go func() {
			_, _ = proc.Run(ctx, spec("a loop", proc.Spec{Limits: proc.Limits{Time: time.Minute}}))
			ended <- struct{}{}
		}()
		defer func() { <-ended }()
	}
	defer stop()
	r, err := proc.Run(ctx, spec(part, s))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestPacingWaitsForASlowProgramOnABusyMachine(t *testing.T) {
	input := strings.Repeat("a line\n\n7\n", 5)
	r := playBusy(t, "a reader for each line", proc.Spec{Stdin: []byte(input), Paced: true})
	if string(r.Stdout) != input || r.Abort != "" {
		t.Errorf("got %q %s", r.Stdout, r.Detail)
	}
}

func TestMarksFollowThePromptsOnABusyMachine(t *testing.T) {
	r := playBusy(t, "a dialogue", proc.Spec{Stdin: []byte("1\n22\né\n"), Prompted: true})
	// A program that takes long to end may be taken to ask once more.
	got := strings.TrimSuffix(strings.ReplaceAll(string(r.Stdout), proc.Asked, "|"), "|")
	if want := "n? |got 1\nn? |got 22\nn? |got é\n"; got != want || r.Abort != "" {
		t.Errorf("got %q %s, want %q", got, r.Detail, want)
	}
}

func TestAnEndlessLoopIsStopped(t *testing.T) {
	s := proc.Spec{Stdin: []byte("1\n2\n"), Paced: true, Limits: proc.Limits{Time: 200 * time.Millisecond}}
	if r := playBusy(t, "a loop", s); r.Abort != proc.Timeout {
		t.Errorf("got %+v", r)
	}
}
