package acceptance

import (
	"archive/zip"
	"bufio"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/umpire/umpire/internal/test/browser"
)

// startReview returns the address, and what kills the server without warning.
func startReview(t testing.TB, dir string) (address string, kill func()) {
	cmd := exec.Command(binary, "review", dir)
	cmd.Stderr = os.Stderr
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	kill = func() { _, _ = cmd.Process.Kill(), cmd.Wait() }
	t.Cleanup(kill)
	address, err = bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(address), kill
}

// An instructor works in a browser.
type instructor struct{ browser.Tab }

func textOf(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.textContent)`,
		selector)
}

// types sends each letter with its key, as a keyboard does, so that a page which takes the key gets no letter.
func (i instructor) types(keys string) {
	i.Helper()
	for _, r := range keys {
		events := kb.Encode(r)
		down, up := events[0], events[len(events)-1]
		down.Text = events[len(events)-2].Text
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			if _, err := chromedp.Call(i.Ctx, input.DispatchKeyEvent, *event); err != nil {
				i.Fatal(err)
			}
		}
	}
}

func (i instructor) clicks(selector string) { i.Do(chromedp.Click(chromedp.CSS(selector))) }

func (i instructor) sends() {
	i.Do(chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(kb.ModifierCtrl)))
}

func (i instructor) sees(selector, want string) {
	i.Helper()
	i.Await(textOf(selector), want)
}

// reviewForAnAfternoon starts from the demo's marks: 18 for submissions 02, 06, 09 and 12, 14 for 04 and 13, 0 for 11.
func reviewForAnAfternoon(t testing.TB, dir string) {
	const toGroup, onLine, onWork = "Keep the old <rating> until the end.", "Use > here.", "Nearly there & tidy."
	const mark, shown = "#mark b", "#grid tbody a"
	address, kill := startReview(t, dir)
	i := instructor{browser.Start(t)}
	i.Do(chromedp.EmulateViewport(1366, 800), chromedp.Navigate(address))

	// Once to the four who made the commonest mistake.
	i.clicks(".mistake[open] > div > form textarea")
	i.types(toGroup + kb.Tab + "-1" + kb.Enter)
	i.sees(".mistake[open] .said .prose", toGroup)

	// From student to student among those who fail one rule.
	i.Choose("[name=rule]", "bands")
	i.sees(shown, "submission-04,submission-13")
	i.clicks("#grid tbody tr:not([hidden]) a")
	i.sees("h1", "submission-04")
	i.Want(textOf(".lines > .at .n")+`+ ":" +`+textOf(".lines > .at .k"), "54:while")
	i.clicks(".lines > .at .n")
	i.types(onLine + kb.Tab + "0.5")
	i.sends()
	i.sees(".lines > .at ~ .said .prose", onLine)
	i.types("w" + onWork + kb.Escape + "m2" + kb.Escape + "r")
	i.sees("h1", "submission-13")
	// Neither Enter after the line nor a refusal lets what is typed next act as keys.
	i.types("l" + kb.Enter + "rjk" + kb.Tab + "lots" + kb.Enter)
	i.Await(textOf(".refusal")+`.length + document.activeElement.value`, "1rjk")
	i.types(kb.Escape + "r")
	i.Await(`document.activeElement.value`, "rjk")
	i.Choose("#compose .reuse", onLine)
	i.sends()
	i.sees(mark, "14.5")
	i.types("u")
	i.sees(shown, "submission-04,submission-13")
	i.sees("#grid tbody .num", "16.5,14.5")

	// An edit that meets a dead server says so, and keeps what was typed.
	i.Do(chromedp.Navigate(address + "feedback/submission-11.html"))
	i.clicks("#score")
	i.types("12" + kb.Enter)
	i.sees(mark, "12")
	kill()
	i.types(kb.Escape + "m1" + kb.Enter)
	i.Await(textOf(".refusal")+`.join().includes("Not saved")`, "true")
	i.Want(`document.getElementById("manual_points").value`, "1")
	i.types(kb.Backspace)

	address, kill = startReview(t, dir)
	i.Do(chromedp.Navigate(address + "feedback/submission-09.html"))
	i.sees("#failures .said .prose", toGroup)
	i.sees("#waiting", "12 still to review")
	i.types("t1\r1500 ANN\rANN 1500 1500 1500 0\rFINISHED!")
	i.sends()
	i.Await(textOf("#tried")+`.join().match(/ANN: 152\d/g)`, "ANN: 1524,ANN: 1523") // three wins of 8 points
	i.types(kb.Escape)

	// A spreadsheet gets in first.
	adjustments := filepath.Join(dir, "adjustments.csv")
	edited := replaceOnce(t, readFile(t, adjustments), "submission-09,submission-09,,",
		"submission-09,submission-09,1,")
	if err := os.WriteFile(adjustments, []byte(edited), 0o644); err != nil {
		t.Fatal(err)
	}
	i.types("m2" + kb.Enter)
	i.Await(textOf(".refusal")+`.join().includes('is now "1"')`, "true")
	if readFile(t, adjustments) != edited {
		t.Error("the spreadsheet's edit was overwritten")
	}
	i.clicks(".refusal button")
	i.sees(mark, "19")
	i.clicks("#hours_late")
	i.types("3" + kb.Escape + "j")
	i.sees("h1", "submission-10")
	i.Eval("history.back()")
	i.Await(`document.getElementById("hours_late").value + document.querySelector("h1").textContent`, "3submission-09")
	kill()

	out := filepath.Join(t.TempDir(), "feedback.zip")
	umpire(t, "export", "feedback", dir, "--out", out).wantExit(t, 0)
	exported, err := zip.OpenReader(out)
	if err != nil {
		t.Fatal(err)
	}
	defer exported.Close()
	words := []string{"Keep the old &lt;rating&gt; until the end.", "Use &gt; here.", "Nearly there &amp; tidy."}
	for n, want := range map[int]struct {
		mark string
		has  [3]bool
	}{
		1: {mark: "20"}, 2: {"17", [3]bool{true}}, 6: {"17", [3]bool{true}}, 12: {"17", [3]bool{true}},
		9: {"19", [3]bool{true}}, 4: {"16.5", [3]bool{false, true, true}}, 13: {"14.5", [3]bool{false, true}},
		11: {mark: "12"},
	} {
		id := fmt.Sprintf("submission-%02d", n)
		for file, row := range map[string]string{"grades.csv": `,[^,]*,[^,]*,\d+,20,%s,`, "canvas.csv": `,.*,%s$`} {
			content := readFile(t, filepath.Join(dir, file))
			if !regexp.MustCompile("(?m)^" + id + fmt.Sprintf(row, want.mark)).MatchString(content) {
				t.Errorf("%s lacks the mark %s of %s:\n%s", file, want.mark, id, content)
			}
		}
		page, err := fs.ReadFile(exported, id+".html")
		if err != nil || string(page) != readFile(t, filepath.Join(dir, "feedback", id+".html")) ||
			!strings.Contains(string(page), "<b>"+want.mark+"</b> of 20") {
			t.Errorf("the zip's page of %s is not the folder's, or lacks the mark %s (%v)", id, want.mark, err)
		}
		for k, has := range want.has {
			if strings.Contains(string(page), words[k]) != has {
				t.Errorf("the page of %s should have %q: %v", id, words[k], has)
			}
		}
		if named := regexp.MustCompile(`submission-\d+`).FindAllString(string(page), -1); len(named) == 0 ||
			strings.ReplaceAll(strings.Join(named, ""), id, "") != "" {
			t.Errorf("the page of %s names %v", id, named)
		}
	}
	if !strings.Contains(readFile(t, filepath.Join(dir, "grades.csv")), "submission-09,fail,18,20,19,20,0,,2,,3,") {
		t.Error("grades.csv lacks the hours late")
	}
}
