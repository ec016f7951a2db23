package sandbox

import (
	"context"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/umpire/umpire/internal/proc"
)

// watchDelay is how long a case runs before the agent hears of it. Most end sooner.
const watchDelay = 20 * time.Millisecond

// ServerPaths returns the paths at which a server can open its requests and its
// replies. They are empty on Windows, where it uses standard input and output.
func ServerPaths() (in, out string) {
	switch runtime.GOOS {
	case "windows":
		return "", ""
	case "linux":
		return "/proc/self/fd/3", "/proc/self/fd/4"
	}
	return "/dev/fd/3", "/dev/fd/4"
}

// A Server is a long-lived program in a box. Write sends it requests and Read takes
// its replies; both fail once it has ended.
type Server struct {
	box               *Box
	id                int
	requests, replies *os.File
	broken            atomic.Bool // a read or a write has failed
	pardoned          atomic.Bool // it was killed for a wait that was ours
	close             func() proc.Result
}

// Serve starts a server in scratch, with requests on descriptor 3 and replies on 4.
// The limits on memory and processes hold for all its life; time is for Watch to
// limit. It is killed when ctx ends. Servers and a Run may be side by side.
func (b *Box) Serve(ctx context.Context, argv []string, limits proc.Limits) (*Server, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	in, requests, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer in.Close()
	replies, out, err := replyPipe()
	if err != nil {
		_ = requests.Close()
		return nil, err
	}
	defer out.Close()
	r, err := b.backend.call(context.Background(),
		request{Op: opServe, Argv: argv, Limits: limits, pipes: []*os.File{in, out}})
	if err != nil {
		_, _ = requests.Close(), replies.Close()
		return nil, err
	}
	s := &Server{box: b, id: r.Server, requests: requests, replies: replies}
	dismiss := sync.OnceValue(s.dismiss)
	release := context.AfterFunc(ctx, func() { dismiss() })
	s.close = func() proc.Result { release(); return dismiss() }
	return s, nil
}

func (s *Server) Read(p []byte) (int, error) {
	await(s.replies)
	return s.note(s.replies.Read(p))
}

func (s *Server) Write(p []byte) (int, error) { return s.note(s.requests.Write(p)) }

func (s *Server) note(n int, err error) (int, error) {
	if err != nil {
		s.broken.Store(true)
	}
	return n, err
}

// Watch holds one case to limits on time, memory, processes and scratch, and kills
// the server on a breach. Stop ends the watch and returns the breach, or zero.
func (s *Server) Watch(limits proc.Limits) (stop func() proc.Breach) {
	sent := make(chan struct{})
	timer := time.AfterFunc(watchDelay, func() {
		defer close(sent)
		_, _ = s.ask(opWatch, limits) // what fails now fails again below
	})
	return sync.OnceValue(func() proc.Breach {
		if !timer.Stop() {
			<-sent
		} else if !s.broken.Load() {
			return proc.Breach{}
		}
		result, err := s.ask(opUnwatch, limits)
		// A server whose reply came whole had finished, and slept only because we were
		// held up. The next case finds it gone, through no fault of its own either.
		if result.Abort == proc.Timeout && (!s.broken.Load() || s.pardoned.Load()) {
			s.pardoned.Store(true)
			return proc.Breach{Err: err}
		}
		return proc.Breach{Abort: result.Abort, Detail: result.Detail, Err: err}
	})
}

// Close kills the server and waits for it. The result has the exit status, the error
// output and the CPU time. It has an Abort only if the server crashed or broke a limit.
func (s *Server) Close() proc.Result { return s.close() }

func (s *Server) dismiss() proc.Result {
	result, err := s.ask(opDismiss, proc.Limits{})
	_, _ = s.requests.Close(), s.replies.Close()
	if err != nil {
		return proc.Result{Exit: -1, Stderr: []byte(err.Error())}
	}
	return result
}

func (s *Server) ask(op operation, limits proc.Limits) (proc.Result, error) {
	r, err := s.box.backend.call(context.Background(), request{Op: op, Server: s.id, Limits: limits})
	return r.Result, err
}
