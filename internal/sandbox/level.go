// Package sandbox runs other people's programs where they can do no harm.
//
// A Box is a scratch folder and a long-lived agent, this very executable run again,
// which starts programs under confinement. docs/sandbox.md says what each Level stops.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"

	"github.com/umpire/umpire/internal/proc"
)

// A Level is a way to confine programs.
type Level int

// The levels. After None, the strongest comes first.
const (
	None Level = iota
	Namespaces
	Landlock
	User
)

func (l Level) String() string {
	if l < None || l > User {
		return fmt.Sprintf("level %d", int(l))
	}
	return [...]string{"none", "namespaces", "landlock", "user"}[l]
}

// Best returns the strongest level that works here, or the one that the variable
// UMPIRE_SANDBOX names. It tries them only once.
func Best() (Level, error) { return best() }

var best = sync.OnceValues(func() (Level, error) { return choose(os.Getenv("UMPIRE_SANDBOX"), Probe) })

func choose(forced string, probe func(Level) error) (Level, error) {
	var reasons strings.Builder
	for l := Namespaces; l <= User; l++ {
		if forced != "" && forced != l.String() {
			continue
		}
		err := probe(l)
		if err == nil {
			return l, nil
		}
		fmt.Fprintf(&reasons, "\n  %s: %v", l, err)
	}
	const wayOut = "to run code that you trust without a sandbox, give --no-sandbox"
	switch {
	case runtime.GOOS != "linux":
		return None, errors.New("the sandbox needs Linux, so grade in a container (docs/container.md) or in WSL 2;\n" +
			wayOut)
	case reasons.Len() == 0:
		return None, fmt.Errorf("UMPIRE_SANDBOX is %q: set it to namespaces, landlock or user; %s", forced, wayOut)
	case forced != "":
		return None, fmt.Errorf("the sandbox that UMPIRE_SANDBOX names does not work here:%s\nunset it, or, %s",
			&reasons, wayOut)
	}
	return None, fmt.Errorf("no sandbox works here:%s\n%s", &reasons, wayOut)
}

// Probe runs a program at one level. The error says why that failed, and the cure.
func Probe(l Level) error {
	if l == None {
		return nil
	}
	box, err := Start(context.Background(), Config{Level: l, ScratchSize: 4096}) // a full disk is no fault of the level
	if err != nil {
		return err
	}
	result, err := box.Run(context.Background(), proc.Spec{Argv: []string{"/bin/sh", "-c", "echo >probe"}})
	if err == nil && result.Exit != 0 {
		err = fmt.Errorf("a trial program ended with status %d: %q", result.Exit, result.Stderr)
	}
	return errors.Join(err, box.Close())
}
