package pages

import (
	"fmt"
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
	"github.com/umpire/umpire/internal/test/browser"
)

type tab struct{ browser.Tab }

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
	addresses := []string{write("index.html", classPage(b.TB, class, all))}
	for _, s := range all {
		addresses = append(addresses, write("feedback/"+s.ID+".html", feedbackPage(b.TB, class, s)))
	}
	return addresses
}

func TestInChromium(t *testing.T) {
	ctx := browser.Start(t).Ctx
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
		{"sorting", sorting}, {"search", searching}, {"filter", filtering}, {"links", following},
		{"markup", markupStaysText},
		{"policy", policyStopsScripts}, {"phone", fitsAPhone}, {"print", printsWhatIsFolded},
		{"wide grid", deductionsStayInSight}, {"direction", readsRightToLeft},
	} {
		t.Run(test.name, func(t *testing.T) {
			b := tab{browser.Tab{TB: t, Ctx: ctx}}
			b.Do(chromedp.EmulateViewport(1200, 900))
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
	b.Do(chromedp.Navigate(b.publish(testClass(), mixedClass())[0]), chromedp.Click(heading("2")))
	b.Want(namesShown, "Unbuilt,Crash,Édge Søft,Zéro Fàult,Half,Absent")
	b.Do(chromedp.KeyEvent(kb.Enter))
	b.Want(namesShown, "Zéro Fàult,Édge Søft,Crash,Unbuilt,Half,Absent")
	b.Want(`[...document.querySelectorAll("[aria-sort]")].map(h => h.textContent + " " + h.ariaSort)`,
		"Mark descending")
	b.Do(chromedp.KeyEvent(kb.Tab), chromedp.KeyEvent(kb.Enter))
	b.Want(namesShown, "Édge Søft,Crash,Zéro Fàult,Half,Absent,Unbuilt")
	b.Do(chromedp.Click(heading("1")))
	b.Want(namesShown, "Absent,Crash,Édge Søft,Half,Unbuilt,Zéro Fàult")
}

func searching(b tab) {
	b.Do(chromedp.Navigate(b.publish(testClass(), mixedClass())[0]), chromedp.Focus(chromedp.CSS("#search")))
	for _, c := range [][2]string{{"soft, EDGE", "Édge Søft"}, {"s4", "Half"}, {"nobody", ""}, {"cràsh", "Crash"}} {
		b.Eval(`document.getElementById("search").select()`)
		b.Do(chromedp.KeyEvent(c[0]))
		b.Want(namesShown, c[1])
	}
	b.Want(`document.getElementById("shown").value`, "1 of 6")
	b.Do(chromedp.KeyEvent(strings.Repeat(kb.Backspace, 5)))
	b.Want(namesShown+".length", "6")
}

func filtering(b tab) {
	address := b.publish(testClass(), mixedClass())[0]
	for query, want := range map[string]string{
		"from=4&to=14": "Édge Søft,Crash", "to=0": "Unbuilt", "rule=wording": "Crash", "status=unmarked": "Half,Absent",
		"rule=bands&sort=2": "Crash,Édge Søft", "status=late": "",
	} {
		b.Do(chromedp.Navigate(address + "?" + query))
		b.Want(namesShown, want)
	}
	b.Do(chromedp.Navigate(address))
	b.Choose("[name=group]", "upper limit")
	b.Want(namesShown, "Édge Søft,Crash")
	b.Do(chromedp.Click(chromedp.CSS("#grid tbody tr:not([hidden]) a")))
	b.Await(`document.querySelector("h1")?.textContent`, "Édge Søft")
	b.Eval("history.back()")
	b.Await(namesShown, "Édge Søft,Crash")
}

func deductionsStayInSight(b tab) {
	var rules []result.Rule
	for i := range 80 {
		rules = append(rules, rule(fmt.Sprint("rule-", i), 1, nil))
	}
	s := standing("s", "Wide", rules...)
	s.Result.Deductions = []result.Deduction{{Rule: "fields", Points: 3}}
	b.Do(chromedp.Navigate(b.publish(testClass(), []result.Standing{s})[0]))
	b.Want(`document.getElementById("grid").offsetWidth > innerWidth`, "true")
	b.Want(`[...document.querySelectorAll("#grid td")].find(td => td.textContent == "−3")`+
		`.getBoundingClientRect().right < innerWidth`, "true")
}

func readsRightToLeft(b tab) {
	const words = "שלום עולם!"
	s := standing("s", words+"\u200f", rule("a", 1, nil))
	s.Mark.Comment, s.Mark.Comments = words, []result.Comment{{Text: words, File: "a.py", Line: 1}}
	s.Code = &result.Code{Files: []result.CodeFile{{Path: "a.py", Text: "x = 1 # " + words, Colours: "p6c20"}}}
	b.Do(chromedp.Navigate(b.publish(testClass(), []result.Standing{s})[1]))
	b.Want(`document.querySelector("h1").textContent`, s.Name)
	// The first letter is at the right, and in prose the last sign is at the far left.
	const order = `(e => {
		const text = e.firstChild, left = c => {
			const range = new Range(), at = text.data.indexOf(c);
			range.setStart(text, at), range.setEnd(text, at + 1);
			return range.getBoundingClientRect().left;
		};
		return [left("ש") > left("ע"), left("ע") > left("!")];
	})`
	for _, prose := range []string{"h1 bdi", ".comment .prose", ".said .prose"} {
		b.Want(order+`(document.querySelector("`+prose+`"))`, "true,true")
	}
	b.Want(order+`(document.querySelector(".lines .c"))[0]`, "true")
}

func following(b tab) {
	addresses := b.publish(testClass(), mixedClass())
	b.Do(chromedp.Navigate(addresses[0]))
	b.Want(`[...document.querySelectorAll("#grid a")].map(a => a.href)`, strings.Join(addresses[1:], ","))
	const deadAnchors = `[...document.links].filter(a => a.hash && !document.getElementById(a.hash.slice(1))).length`
	b.Want(deadAnchors, "0")
	if _, err := chromedp.RunResponse(b.Ctx, chromedp.Click(chromedp.CSS(".mistake .people a"))); err != nil {
		b.Fatal(err)
	}
	b.Want(`document.querySelector("h1").textContent`, "Édge Søft")
	b.Want(deadAnchors, "0")
}

func markupStaysText(b tab) {
	const markup = `"'></title></pre></script><img src=x.png><script>document.title=1</script>&amp;`
	for _, address := range b.publish(hostileClass(markup + "\u202e\x1b")) {
		b.Do(chromedp.Navigate(address))
		b.Want(`document.querySelector("h1").textContent`, markup+`<U+202E>\x1B`)
		b.Want(`document.images.length`, "0")
		b.Want(`/[\u202e\x1b]/.test(document.documentElement.outerHTML)`, "false")
	}
}

func policyStopsScripts(b tab) {
	for _, address := range b.publish(testClass(), mixedClass())[:2] {
		b.Do(chromedp.Navigate(address))
		b.Eval(`document.body.append(Object.assign(document.createElement("script"), {text: "window.ran = true"}))`)
		b.Want(`window.ran`, "undefined")
		b.Want(`getComputedStyle(document.body).margin`, "0px") // Our own style is let through.
	}
}

func fitsAPhone(b tab) {
	b.Do(chromedp.EmulateViewport(375, 700))
	// Only the grid may be wider than the screen, and it scrolls by itself.
	const tooWide = `[...document.querySelectorAll("main *:not(#grid, #grid *)")]
		.filter(e => e.getBoundingClientRect().right > 375).map(e => e.outerHTML.slice(0, 60))`
	for _, address := range slices.Concat(b.publish(testClass(), mixedClass())[:4],
		b.publish(hostileClass(strings.Repeat("W", 300)))) {
		b.Do(chromedp.Navigate(address))
		b.Eval(`document.querySelectorAll("details").forEach(d => d.open = true)`)
		b.Want(tooWide, "")
		b.Want(`document.documentElement.scrollWidth <= 375`, "true")
	}
}

func printsWhatIsFolded(b tab) {
	const allShown = `[...document.querySelectorAll("details > :not(summary)")].every(e => e.checkVisibility())`
	addresses := b.publish(testClass(), mixedClass())
	for _, address := range []string{addresses[0], addresses[2]} {
		b.Do(chromedp.Navigate(address))
		for _, c := range [][2]string{{"print", "true"}, {"screen", "false"}} {
			if _, err := chromedp.Call(b.Ctx, emulation.SetEmulatedMedia,
				emulation.SetEmulatedMediaParams{Media: c[0]}); err != nil {
				b.Fatal(err)
			}
			b.Want(allShown, c[1])
		}
	}
}
