package sandbox

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/text"
)

const (
	// keymaps is what Xvfb reads beside its libraries.
	keymaps = "/usr/share/X11/xkb"
	// cookieFile is where X clients look, since scratch is their home.
	cookieFile = ".Xauthority"
	cookieKind = "MIT-MAGIC-COOKIE-1"

	// Displays have five digits, far from those of desktops and of ssh.
	firstDisplay, displays = 10000, 49000
	displayAddress         = "@/tmp/.X11-unix/X"
	displayTries           = 3
	displayStartLimit      = 2 * time.Minute
	displayMemory          = 512 << 20
)

// A display is a box's own X server. Its cookie keeps everybody else out.
type display struct {
	address string
	pid     int
	gone    chan struct{}
	// result is set once gone is closed.
	result proc.Result
}

// openDisplay starts the server, and lets the box's programs know of it.
func (w *workshop) openDisplay(xvfb string, start func(*exec.Cmd) error) (err error) {
	cookie := []byte(rand.Text()[:16])
	if err := w.scratch.put(cookieFile, authority(cookie)); err != nil {
		return err
	}
	for range displayTries { // the number may be taken
		var random [4]byte
		_, _ = rand.Read(random[:]) // it never fails
		number := firstDisplay + binary.BigEndian.Uint32(random[:])%displays
		w.display, err = w.startDisplay(xvfb, number, cookie, start)
		if err == nil {
			w.env = append(w.env, fmt.Sprint("DISPLAY=:", number))
			return nil
		}
	}
	return fmt.Errorf("the private display does not start: %w", err)
}

func (w *workshop) startDisplay(xvfb string, number uint32, cookie []byte, start func(
	*exec.Cmd,
) error) (*display, error) {
	ready, announce, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer ready.Close()
	d := &display{address: fmt.Sprint(displayAddress, number), gone: make(chan struct{})}
	server, err := proc.Reside(w.life, proc.Spec{
		Argv: []string{
			xvfb, fmt.Sprint(":", number), "-displayfd", "3", "-auth", filepath.Join(w.scratch.dir, cookieFile),
			"-screen", "0", "1024x768x24", "-nolisten", "tcp", "-nolisten", "unix", "-noreset", "-fp", "built-ins",
			"-extension", "GLX", "-extension", "MIT-SHM",
		},
		Env: w.env, Dir: w.scratch.dir, Limits: proc.Limits{Memory: displayMemory},
		Start: func(cmd *exec.Cmd) error {
			cmd.ExtraFiles = []*os.File{announce}
			err := start(cmd)
			if err == nil {
				d.pid = cmd.Process.Pid
			}
			return err
		},
	})
	_ = announce.Close()
	if err != nil {
		return nil, err
	}
	w.busy.Go(func() {
		d.result, _ = server.Wait() // it fails only when the box is closed
		close(d.gone)
	})
	deadline := time.Now().Add(displayStartLimit)
	_ = ready.SetDeadline(deadline) // every pipe on Linux takes one
	// The server closes the pipe once it has written its number, and dies if it cannot.
	_, err = io.ReadAll(ready)
	if err == nil {
		err = d.greet(w.life, cookie, deadline)
	}
	if err != nil {
		server.Stop(proc.Breach{})
		<-d.gone
		return nil, errors.Join(err, d.failure())
	}
	return d, nil
}

// authority is a cookie file with one entry, for any host and display.
func authority(cookie []byte) []byte {
	entry := []byte{0xff, 0xff}
	for _, field := range []string{"", "", cookieKind, string(cookie)} {
		entry = append(binary.BigEndian.AppendUint16(entry, uint16(len(field))), field...)
	}
	return entry
}

// greet is the first client, for whom the server reads the cookie file. Until it has,
// it would let any local user in.
func (d *display) greet(ctx context.Context, cookie []byte, deadline time.Time) error {
	const bigEndian, version, accepted = 'B', 11, 1
	c, err := new(net.Dialer).DialContext(ctx, "unix", d.address)
	if err != nil {
		return err
	}
	defer c.Close()
	_ = c.SetDeadline(deadline) // every socket takes one
	header := []byte{bigEndian, 0, 0, version, 0, 0, 0, byte(len(cookieKind)), 0, byte(len(cookie)), 0, 0}
	if _, err := c.Write(slices.Concat(header, []byte(cookieKind+"\x00\x00"), cookie)); err != nil {
		return err
	}
	var status [1]byte
	if _, err := io.ReadFull(c, status[:]); err != nil {
		return err
	}
	if status[0] != accepted {
		return errors.New("the X server refuses its own cookie")
	}
	return nil
}

// failure is nil while the server runs, and in a box without one.
func (d *display) failure() error {
	if d == nil {
		return nil
	}
	select {
	case <-d.gone:
		words := strings.TrimSpace(d.result.Detail + " " + text.Clip(text.Valid(d.result.Stderr), 500))
		return fmt.Errorf("the X server ended with status %d: %q", d.result.Exit, words)
	default:
		return nil
	}
}
