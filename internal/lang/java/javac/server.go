// Package javac compiles Java in one long-lived, sandboxed JVM. Sources go in and
// classes come out in memory, and no submitted code is run.
//
// A new kind of request is a method beside those in requests.go, a class in the
// folder server, and a case in Server.answer there.
package javac

import (
	"bufio"
	"context"
	"embed"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lang/java/jdk"
	"github.com/umpire/umpire/internal/lang/wire"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/text"
)

// Sources are those of the server.
//
//go:embed server/*.java
var Sources embed.FS

// A LimitError says that the sources were too much for the compiler.
type LimitError struct{ Detail string }

func (e *LimitError) Error() string { return "the compiler gave up: " + e.Detail }

// A Server answers one request at a time, from any goroutine. Its JVM starts with
// the first request, and again after one that it did not survive.
type Server struct {
	jdk       *jdk.JDK
	level     sandbox.Level
	limits    proc.Limits
	libraries []string

	// turn is a lock that a waiting caller can give up on. It guards the fields below.
	turn    chan struct{}
	closed  bool
	box     *sandbox.Box
	process *sandbox.Server
	replies *bufio.Reader
}

// New returns a Server, having started nothing. Sources may use the libraries, which are jars.
func New(j *jdk.JDK, level sandbox.Level, libraries ...string) *Server {
	return &Server{
		jdk: j, level: level, libraries: libraries, turn: make(chan struct{}, 1),
		limits: proc.Limits{Time: 20 * time.Second, Memory: 1 << 30},
	}
}

// Close waits for the request under way, and ends the JVM.
func (s *Server) Close() error {
	s.turn <- struct{}{}
	defer func() { <-s.turn }()
	s.closed = true
	return s.stop()
}

func (s *Server) ask(ctx context.Context, request []byte, read func(*decoder)) error {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if s.closed {
		return errors.New("the Java compiler has been closed")
	}
	for {
		if err := ctx.Err(); err != nil {
			return err
		}
		fresh := s.process == nil
		if fresh {
			if err := s.start(ctx); err != nil {
				return fmt.Errorf("starting the Java compiler: %w", err)
			}
		}
		err := s.exchange(ctx, request, read)
		if err == nil {
			return nil
		}
		// Only a fresh JVM's failure can be laid at this request's door.
		if stopErr := s.stop(); fresh || stopErr != nil {
			return err
		}
	}
}

func (s *Server) exchange(ctx context.Context, request []byte, read func(*decoder)) error {
	process := s.process
	release := context.AfterFunc(ctx, func() { process.Close() })
	stopWatch := process.Watch(s.limits)
	d := &decoder{&wire.Reader{From: s.replies, Room: maxReply}}
	_, d.Err = process.Write(request)
	status, reason := d.Number(), ""
	if status == answered {
		read(d)
	} else {
		reason = d.Text()
	}
	breach := stopWatch()
	switch {
	case !release():
		return ctx.Err()
	case breach.Err != nil:
		return breach.Err
	case breach.Abort != "":
		return &LimitError{breach.Detail}
	case errors.Is(d.Err, wire.ErrTooLong):
		return &LimitError{d.Err.Error()}
	case d.Err != nil:
		r := process.Close()
		if r.Abort == proc.Overlimit {
			return &LimitError{r.Detail}
		}
		return fmt.Errorf("the Java compiler ended with status %d: %s", r.Exit, text.Clip(text.Valid(r.Stderr), 2000))
	case status == exhausted:
		return &LimitError{reason}
	case status == failed:
		return fmt.Errorf("the Java compiler crashed: %s", text.Clip(reason, 2000))
	}
	return nil
}

func (s *Server) start(ctx context.Context) error {
	jar, err := s.jdk.Helpers(ctx, jdk.Compiler, Sources)
	if err != nil {
		return err
	}
	readable, sharing := slices.Concat(s.jdk.Read, s.libraries, []string{jar}), "-Xshare:auto"
	for _, path := range build.Existing(filepath.Dir(jar), jdk.Archive) {
		readable, sharing = append(readable, path), "-XX:SharedArchiveFile="+path
	}
	box, err := sandbox.Start(ctx, sandbox.Config{Level: s.level, Read: readable})
	if err != nil {
		return err
	}
	in, out := sandbox.ServerPaths()
	// The JVM outlives the request that happens to start it.
	process, err := box.Serve(context.WithoutCancel(ctx), append(command(s.jdk, jar, sharing, in, out), s.libraries...),
		s.limits)
	if err != nil {
		return errors.Join(err, box.Close())
	}
	s.box, s.process, s.replies = box, process, bufio.NewReaderSize(process, 1<<16)
	return nil
}

func (s *Server) stop() error {
	if s.process == nil {
		return nil
	}
	s.process.Close()
	s.process = nil
	return s.box.Close()
}

func command(j *jdk.JDK, jar, sharing, in, out string) []string {
	return slices.Concat([]string{j.Java}, jdk.Flags(), []string{
		sharing, "-Xms64m", "-Xmn32m", "-Xmx512m",
		// javac recurses once for each operand of a long expression.
		"-Xss16m",
		// Compiling javac's own code later takes a quarter off the cost of a first request.
		"-XX:CompileThresholdScaling=3",
		"-cp", jar, "umpire.javac.Server", in, out,
	})
}
