package trace

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"syscall"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang/wire"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
)

// A Server says how to start a toolchain's tracer in a box. That finds the variable UMPIRE_TRACE set to
// "file" or "stdin", and writes each input to the file InputName in its working folder.
//
// In the terms of package wire, it says 0 when it is ready. A request is MaxSteps, Compare and the input. A reply is:
//
//   - the exit status and the signal;
//   - 1 for Spent, 2 for Survived, 3 for Accepted, or else 0;
//   - 1 if the run has added a file to the folder or removed one;
//   - Steps, the size of the output, and the end of the error output;
//   - a text with the hits, each of which is an edge and a count of two bytes;
//   - a text with the comparisons, each of which is a site of four bytes, a byte for its width (plus 128 for
//     Constant), a byte for the size of each side, and the sides. A number has eight bytes.
type Server struct {
	Config sandbox.Config
	// Files are put in the box.
	Files  map[string][]byte
	Argv   []string
	Limits proc.Limits
	// Filed says that Argv names the input, and standard input is empty.
	Filed bool
}

// InputName is the file in scratch that holds the input.
const InputName = "umpire-input"

// Serve returns the program that such servers trace. Sanitizers are the options of those, if it has any.
func Serve(s Server, sanitizers string, fresh conformance.Subject) *Program {
	s.Config.Env = append(slices.Clip(s.Config.Env), "UMPIRE_TRACE="+lists.Either(s.Filed, "file", "stdin"))
	if sanitizers != "" {
		s.Config.Env = append(s.Config.Env, SanitizerEnv(sanitizers+":"+quietSanitizers)...)
	}
	s.Limits = s.Limits.OrDefault()
	return &Program{Fresh: fresh, start: s.start}
}

// SanitizerEnv gives options to the sanitizers.
func SanitizerEnv(options string) []string {
	return []string{"ASAN_OPTIONS=" + options, "UBSAN_OPTIONS=" + options}
}

type served struct {
	box     *sandbox.Box
	server  *sandbox.Server
	replies *bufio.Reader
	limits  proc.Limits
}

// startTime is ample for any server to get ready.
const startTime = 30 * time.Second

func (s Server) start(ctx context.Context) (server, error) {
	box, err := sandbox.StartWith(ctx, s.Config, s.Files)
	if err != nil {
		return nil, err
	}
	started, err := box.Serve(context.WithoutCancel(ctx), s.Argv, s.Limits)
	if err != nil {
		return nil, errors.Join(err, box.Close())
	}
	t := &served{box, started, bufio.NewReaderSize(started, 64<<10), s.Limits}
	if err := t.exchange(ctx, nil, startTime, func(r *wire.Reader) { r.Number() }); err != nil {
		said := started.Close().Stderr
		t.close()
		return nil, errors.Join(ctx.Err(), fmt.Errorf("its tracer does not start: %.300q", said))
	}
	return t, nil
}

func (s *served) close() { _, _ = s.server.Close(), s.box.Close() }

func (s *served) exchange(ctx context.Context, request []byte, wait time.Duration, read func(*wire.Reader)) error {
	const room = 4 << 20
	limits := s.limits
	limits.Time = wait
	release, unwatch := context.AfterFunc(ctx, func() { s.server.Close() }), s.server.Watch(limits)
	reply := wire.Reader{From: s.replies, Room: room}
	if _, reply.Err = s.server.Write(request); reply.Err == nil {
		read(&reply)
	}
	breach := unwatch()
	switch released := release(); {
	case breach.Abort == proc.Timeout:
		return errSlow
	case !released || reply.Err != nil || breach != proc.Breach{}:
		return errLost
	}
	return nil
}

func (s *served) trace(ctx context.Context, r Request) (got conformance.Outcome, t Trace, err error) {
	// The library's work is not counted in steps.
	const uncounted = 25
	var request wire.Message
	request.Number(r.MaxSteps)
	request.Flag(r.Compare)
	request.Text(string(r.Input))
	wait := min(uncounted*StepTime*time.Duration(r.MaxSteps), s.limits.Time)
	var littered int
	err = s.exchange(ctx, request, wait, func(reply *wire.Reader) {
		const spent, survived, accepted = 1, 2, 3
		var exit, signal, state, printed int
		reply.Numbers(&exit, &signal, &state, &littered, &t.Steps, &printed)
		got = ended(exit, syscall.Signal(signal), printed, reply.Take(reply.Number()), s.limits)
		t.Hits, t.Comparisons = readHits(reply.Take(reply.Number())), readComparisons(reply.Take(reply.Number()))
		t.Survived, t.Accepted = state >= survived, state == accepted
		if t.Spent = state == spent; t.Spent {
			got = conformance.Outcome{}
		}
	})
	if err == nil && littered != 0 {
		err = s.box.Reset()
	}
	return got, t, err
}

// ended words an outcome as that of a fresh run would be.
func ended(exit int, signal syscall.Signal, printed int, stderr []byte, l proc.Limits) conformance.Outcome {
	got := conformance.Outcome{Exit: exit, Stderr: stderr}
	if signal != 0 {
		got.Exit = 128 + int(signal)
	}
	if printed > l.Output {
		got.Abort, got.Detail = conformance.Flood, proc.Flooded(l.Output, "output").Detail
	} else if detail, crashed := proc.Crashed(got.Exit, stderr); crashed {
		got.Abort, got.Detail = conformance.Crash, detail
	} else if signal != 0 {
		got.Abort, got.Detail = conformance.Crash, "signal "+proc.SignalName(signal)
	}
	return got
}

func readHits(data []byte) []Hit {
	hits := make([]Hit, 0, len(data)/4)
	for ; len(data) >= 4; data = data[4:] {
		hits = append(hits, Hit{int(binary.BigEndian.Uint16(data)), int(binary.BigEndian.Uint16(data[2:]))})
	}
	return hits
}

func readComparisons(data []byte) (all []Comparison) {
	const head, constant = 7, 128
	for len(data) >= head && len(data) >= head+int(data[5])+int(data[6]) {
		c := Comparison{Site: int(binary.BigEndian.Uint32(data)), Width: min(int(data[4]&^constant), 8)}
		c.Constant = data[4]&constant != 0
		sizes := data[5:head]
		data = data[head:]
		for side, size := range sizes {
			if c.Width > 0 && size == 8 {
				c.Numbers[side] = int64(binary.BigEndian.Uint64(data))
			} else {
				c.Texts[side] = string(data[:size])
			}
			data = data[size:]
		}
		all = append(all, c)
	}
	return all
}
