package caller

import (
	"context"
	"slices"
	"sync"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lang/wire"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
)

// Forks is the fast path of a program: a fork server in each of its boxes. It leaves to a fresh
// process each case that does not end well.
type Forks struct {
	Fresh *build.Pooled
	// servers are by box.
	servers sync.Map
}

// Run runs one case.
func (f *Forks) Run(ctx context.Context, input []byte) (got conformance.Outcome, err error) {
	var served bool
	err = f.Fresh.Pool.Lend(ctx, func(box *sandbox.Box) error {
		got, served = f.serve(ctx, box, input)
		return ctx.Err()
	})
	if served || err != nil {
		return got, err
	}
	return f.Fresh.Run(ctx, input)
}

func (f *Forks) serve(ctx context.Context, box *sandbox.Box, input []byte) (got conformance.Outcome, served bool) {
	limits := f.Fresh.Spec.Limits.OrDefault()
	known, _ := f.servers.LoadAndDelete(box)
	server, running := known.(*sandbox.Server)
	if !running {
		var err error
		argv := slices.Concat(f.Fresh.Spec.Argv, []string{"serve"})
		if server, err = box.Serve(context.WithoutCancel(ctx), argv, limits); err != nil {
			return got, false // the fresh run reports whatever is really wrong
		}
	}
	release, unwatch := context.AfterFunc(ctx, func() { server.Close() }), server.Watch(limits)
	var request wire.Message
	request.Text(string(input))
	reply := wire.Reader{From: server, Room: limits.Output}
	_, reply.Err = server.Write(request)
	var status, size int
	reply.Numbers(&status, &size)
	got.Stdout = reply.Take(size)
	if breach := unwatch(); !release() || reply.Err != nil || breach != (proc.Breach{}) {
		server.Close()
		return got, false
	}
	f.servers.Store(box, server)
	return got, status == 0
}

// Close ends the servers.
func (f *Forks) Close() error {
	for _, server := range f.servers.Range {
		server.(*sandbox.Server).Close()
	}
	return nil
}
