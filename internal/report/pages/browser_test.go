package pages

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/test/testenv"
)

// A tab is the browser's one tab, as one test uses it.
type tab struct {
	*testing.T
	ctx context.Context
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

func (b tab) eval(script string) string {
	b.Helper()
	got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+script+")"))
	if err != nil {
		b.Fatal(err)
	}
	return got
}

func (b tab) want(script, want string) {
	b.Helper()
	if got := b.eval(script); got != want {
		b.Errorf("%s\n got %q\nwant %q", script, got, want)
	}
}

// publish writes the pages of a class and returns their addresses, the class page first.
func (b tab) publish(class *result.Class, all []result.Standing) []string {
	dir := b.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "feedback"), 0o700); err != nil {
		b.Fatal(err)
	}
	write := func(name, page string) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(page), 0o600); err != nil {
			b.Fatal(err)
		}
		return (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
	}
	addresses := []string{write("index.html", classPage(b.T, class, all))}
	for _, s := range all {
		addresses = append(addresses, write("feedback/"+s.ID+".html", feedbackPage(b.T, class, s)))
	}
	return addresses
}

func startBrowser(t *testing.T) context.Context {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testenv.Need(t, "chromium")),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium does not start as root without it.
	}
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	tab{t, ctx}.do(chromedp.Navigate("about:blank"))
	return ctx
}

func TestInChromium(t *testing.T) {
	ctx := startBrowser(t)
	var mutex sync.Mutex
	var requests []string
	err := chromedp.Listen(ctx, func(event any) {
		if e, ok := event.(*network.EventRequestWillBeSent); ok {
			mutex.Lock()
			defer mutex.Unlock()
			requests = append(requests, string(e.Type)+" "+e.Request.URL)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		name string
		run  func(tab)
	}{
		{"sorting", sorting}, {"search", searching}, {"links", following}, {"markup", markupStaysText},
		{"policy", policyStopsScripts}, {"phone", fitsAPhone}, {"print", printsWhatIsFolded},
	} {
		t.Run(test.name, func(t *testing.T) {
			b := tab{t, ctx}
			b.do(chromedp.EmulateViewport(1200, 900))
			test.run(b)
		})
	}
	mutex.Lock()
	defer mutex.Unlock()
	leavesThePage := func(r string) bool { return !strings.HasPrefix(r, "Document file:") }
	if len(requests) == 0 || slices.ContainsFunc(requests, leavesThePage) {
		t.Errorf("want requests for the pages and nothing else, got %q", requests)
	}
}

const namesShown = `[...document.querySelectorAll("#grid tbody a")].filter(a => a.checkVisibility()).map(a => ` +
	`a.textContent)`

func heading(n string) chromedp.CSS {
	return chromedp.CSS("#grid thead th:nth-child(" + n + ") button")
}

func sorting(b tab) {
	b.do(chromedp.Navigate(b.publish(testClass(), mixedClass())[0]), chromedp.Click(heading("2")))
	b.want(namesShown, "Unbuilt,Crash,Édge Søft,Zéro Fàult,Half,Absent")
	b.do(chromedp.KeyEvent(kb.Enter))
	b.want(namesShown, "Zéro Fàult,Édge Søft,Crash,Unbuilt,Half,Absent")
	b.want(`[...document.querySelectorAll("[aria-sort]")].map(h => h.textContent + " " + h.ariaSort)`,
		"Mark descending")
	b.do(chromedp.KeyEvent(kb.Tab), chromedp.KeyEvent(kb.Enter))
	b.want(namesShown, "Édge Søft,Crash,Zéro Fàult,Half,Absent,Unbuilt")
	b.do(chromedp.Click(heading("1")))
	b.want(namesShown, "Absent,Crash,Édge Søft,Half,Unbuilt,Zéro Fàult")
}

func searching(b tab) {
	b.do(chromedp.Navigate(b.publish(testClass(), mixedClass())[0]), chromedp.Focus(chromedp.CSS("#search")))
	for _, c := range [][2]string{{"soft, EDGE", "Édge Søft"}, {"s4", "Half"}, {"nobody", ""}, {"cràsh", "Crash"}} {
		b.eval(`document.getElementById("search").select()`)
		b.do(chromedp.KeyEvent(c[0]))
		b.want(namesShown, c[1])
	}
	b.want(`document.getElementById("shown").value`, "1 of 6")
	b.do(chromedp.KeyEvent(strings.Repeat(kb.Backspace, 5)))
	b.want(namesShown+".length", "6")
}

func following(b tab) {
	addresses := b.publish(testClass(), mixedClass())
	b.do(chromedp.Navigate(addresses[0]))
	b.want(`[...document.querySelectorAll("#grid a")].map(a => a.href)`, strings.Join(addresses[1:], ","))
	const deadAnchors = `[...document.links].filter(a => a.hash && !document.getElementById(a.hash.slice(1))).length`
	b.want(deadAnchors, "0")
	if _, err := chromedp.RunResponse(b.ctx, chromedp.Click(chromedp.CSS(".mistake .people a"))); err != nil {
		b.Fatal(err)
	}
	b.want(`document.querySelector("h1").textContent`, "Édge Søft")
	b.want(deadAnchors, "0")
}

func markupStaysText(b tab) {
	const markup = `"'></title></pre></script><img src=x.png><script>document.title=1</script>&amp;`
	for _, address := range b.publish(hostileClass(markup + "\u202e\x1b")) {
		b.do(chromedp.Navigate(address))
		b.want(`document.querySelector("h1").textContent`, markup+`<U+202E>\x1B`)
		b.want(`document.images.length`, "0")
		b.want(`/[\u202e\x1b]/.test(document.documentElement.outerHTML)`, "false")
	}
}

func policyStopsScripts(b tab) {
	for _, address := range b.publish(testClass(), mixedClass())[:2] {
		b.do(chromedp.Navigate(address))
		b.eval(`document.body.append(Object.assign(document.createElement("script"), {text: "window.ran = true"}))`)
		b.want(`window.ran`, "undefined")
		b.want(`getComputedStyle(document.body).margin`, "0px") // Our own style is let through.
	}
}

func fitsAPhone(b tab) {
	b.do(chromedp.EmulateViewport(375, 700))
	// Only the grid may be wider than the screen, and it scrolls by itself.
	const tooWide = `[...document.querySelectorAll("main *:not(#grid, #grid *)")]
		.filter(e => e.getBoundingClientRect().right > 375).map(e => e.outerHTML.slice(0, 60))`
	for _, address := range slices.Concat(b.publish(testClass(), mixedClass())[:4],
		b.publish(hostileClass(strings.Repeat("W", 300)))) {
		b.do(chromedp.Navigate(address))
		b.eval(`document.querySelectorAll("details").forEach(d => d.open = true)`)
		b.want(tooWide, "")
		b.want(`document.documentElement.scrollWidth <= 375`, "true")
	}
}

func printsWhatIsFolded(b tab) {
	const allShown = `[...document.querySelectorAll("details > :not(summary)")].every(e => e.checkVisibility())`
	addresses := b.publish(testClass(), mixedClass())
	for _, address := range []string{addresses[0], addresses[2]} {
		b.do(chromedp.Navigate(address))
		for _, c := range [][2]string{{"print", "true"}, {"screen", "false"}} {
			if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia,
				emulation.SetEmulatedMediaParams{Media: c[0]}); err != nil {
				b.Fatal(err)
			}
			b.want(allShown, c[1])
		}
	}
}
