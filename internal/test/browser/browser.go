// Package browser drives a real Chromium for the tests of pages.
package browser

import (
	"context"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/umpire/umpire/internal/test/testenv"
)

// patience only keeps a page that never gets there from hanging the tests.
const patience = time.Minute

// A Tab is one of the browser's, as one test uses it.
type Tab struct {
	testing.TB
	Ctx context.Context
}

// Start opens a browser that can reach nothing but files and loopback.
func Start(t testing.TB) Tab {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testenv.Need(t, "chromium")),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.WSURLReadTimeout(patience))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium does not start as root without it.
	}
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	if err := chromedp.Do(ctx, chromedp.Navigate("about:blank")); err != nil {
		t.Fatal(err)
	}
	return Tab{t, ctx}
}

// Do takes the steps in turn.
func (b Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.Ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

func (b Tab) eval(script string) (string, error) {
	ctx, cancel := context.WithTimeout(b.Ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[string]("String("+script+")"))
}

// Eval returns the value of an expression as a string.
func (b Tab) Eval(script string) string {
	b.Helper()
	got, err := b.eval(script)
	if err != nil {
		b.Fatal(err)
	}
	return got
}

// Want demands that an expression has a value.
func (b Tab) Want(script, want string) {
	b.Helper()
	if got := b.Eval(script); got != want {
		b.Errorf("%s\n got %q\nwant %q", script, got, want)
	}
}

// Await waits until the page is loaded and an expression has a value.
func (b Tab) Await(script, want string) {
	b.Helper()
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		got, err := b.eval(`document.readyState == "complete" ? ` + script + ` : "loading"`)
		if err == nil && got == want {
			return
		} else if time.Since(start) > patience {
			b.Fatalf("%s\n got %q (%v)\nwant %q", script, got, err, want)
		}
	}
}

// Choose picks the option of a list that has some words.
func (b Tab) Choose(list, words string) {
	b.Helper()
	b.Eval(fmt.Sprintf(`(list => {
		list.value = [...list.options].find(option => option.text.includes(%q)).value;
		for (const name of ["input", "change"]) list.dispatchEvent(new Event(name, {bubbles: true}));
	})(document.querySelector(%q))`, words, list))
}
