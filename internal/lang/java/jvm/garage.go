package jvm

import (
	"bufio"
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"

	"github.com/umpire/umpire/internal/sandbox"
)

// A Garage keeps warm JVMs for the code of one author. Machines that would start the same JVM share one: those
// of a program's main, calls and harness, its edited versions, and an assignment's faults one after another.
// Two students never share a Garage.
type Garage struct {
	mu      sync.Mutex
	keepers []*keeper
}

// A keeper has one JVM, and replaces it when it is lost.
type keeper struct {
	argv      []string
	boxConfig sandbox.Config
	files     map[string][]byte
	// wanted is guarded by the Garage.
	wanted bool

	life context.Context
	end  context.CancelFunc

	// turn is held by whoever uses the fields below.
	turn    chan struct{}
	box     *sandbox.Box
	server  *sandbox.Server
	replies *bufio.Reader
	serial  int // of the last case
	// loaded is the version whose classes the JVM has.
	loaded *warm
}

func (g *Garage) keeper(argv []string, box sandbox.Config, files map[string][]byte) *keeper {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, k := range g.keepers {
		if slices.Equal(k.argv, argv) && reflect.DeepEqual(k.boxConfig, box) &&
			maps.EqualFunc(k.files, files, slices.Equal) {
			k.wanted = true
			return k
		}
	}
	k := &keeper{
		argv: argv, boxConfig: box, files: files, wanted: true,
		// A program that opens the pipe of replies cannot guess the number that a reply needs.
		serial: rand.IntN(1 << 30), turn: make(chan struct{}, 1),
	}
	k.life, k.end = context.WithCancel(context.Background())
	g.keepers = append(g.keepers, k)
	return k
}

// Tidy ends the JVMs that no Machine has asked for since the last Tidy. All Machines must be closed.
func (g *Garage) Tidy() (err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.keepers = slices.DeleteFunc(g.keepers, func(k *keeper) bool {
		if k.wanted {
			k.wanted = false
			return false
		}
		err = errors.Join(err, k.close())
		return true
	})
	return err
}

// Close ends every JVM.
func (g *Garage) Close() (err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, k := range g.keepers {
		err = errors.Join(err, k.close())
	}
	g.keepers = nil
	return err
}

func (k *keeper) dismiss() {
	if k.server != nil {
		k.server.Close()
	}
	k.server, k.replies = nil, nil
}

func (k *keeper) close() error {
	k.end()
	k.turn <- struct{}{}
	defer func() { <-k.turn }()
	k.dismiss()
	if k.box == nil {
		return nil
	}
	return k.box.Close()
}
