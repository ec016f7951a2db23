package conformance_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/umpire/umpire/conformance"
)

func TestFunc(t *testing.T) {
	for _, tt := range []struct {
		name string
		end  func(w io.Writer) error
		want string // exit status, abort and detail
	}{
		{"returns", func(io.Writer) error { return nil }, "0  "},
		{"refuses", func(io.Writer) error { return errors.New("no") }, "1  "},
		{"panics", func(io.Writer) error { panic("oops") }, "0 crash panic: oops"},
		{"ends its goroutine", func(io.Writer) error { runtime.Goexit(); return nil }, "0 crash runtime.Goexit"},
		{"prints for ever", func(w io.Writer) error {
			for line := strings.Repeat("x", 4096); ; {
				fmt.Fprintln(w, line)
			}
		}, "0 flood over 8 MiB"},
	} {
		subject := conformance.Func(func(r io.Reader, w io.Writer) error {
			if _, err := io.Copy(w, r); err != nil {
				return err
			}
			return tt.end(w)
		})
		o, err := subject.Run(t.Context(), []byte("hello"))
		got := fmt.Sprintf("%d %s %s", o.Exit, o.Abort, o.Detail)
		if err != nil || got != tt.want || !strings.HasPrefix(string(o.Stdout), "hello") || len(o.Stdout) > 8<<20 {
			t.Errorf("%s: got %q, output %.9q, error %v; want %q", tt.name, got, o.Stdout, err, tt.want)
		}
	}
}

func TestFuncThatHangs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		subject := conformance.Func(func(io.Reader, io.Writer) error { <-t.Context().Done(); return nil })
		if got, err := subject.Run(t.Context(), nil); err != nil || got.Abort != conformance.Timeout {
			t.Errorf("outcome %+v, error %v; want a timeout", got, err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := subject.Run(ctx, nil); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("error %v after the context ended", err)
		}
	})
}
