package review_test

import (
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/umpire/umpire/internal/class"
	"github.com/umpire/umpire/internal/result"
)

const ok, conflict, refused = http.StatusOK, http.StatusConflict, http.StatusUnprocessableEntity

func TestOnlyTheInstructorsOwnPageGetsIn(t *testing.T) {
	c := newCourse(t, 2).serve()
	u, _ := url.Parse(c.address)
	if u.Hostname() != "127.0.0.1" || len(u.Path) < 26 {
		t.Errorf("the address is %s", u)
	}
	c.open("s0").set("score", "3").want(ok)
	before, own := c.file("adjustments.csv"), u.Path+"feedback/s0.html"
	work := hiddenField.FindAllStringSubmatch(c.open("s0").body, 2)[1][2]
	form := url.Values{"do": {"set"}, "column": {"score"}, "was": {"3"}, "value": {"4"}, "work": {work}}.Encode()
	send := func(method, path, header, value string) page {
		r, _ := http.NewRequest(method, "http://"+u.Host+path, strings.NewReader(form))
		r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		if r.Header.Set(header, value); header == "Host" {
			r.Host = value
		}
		response, err := http.DefaultClient.Do(r)
		return c.answer(path, response, err)
	}
	for _, request := range [][3]string{
		{"/", "A", "b"}, {"/feedback/s0.html", "A", "b"}, {u.Path[:26] + "/feedback/s0.html", "A", "b"},
		{own, "Host", "other.example:" + u.Port()}, {own, "Host", "localhost.other.example"},
		{own, "Origin", "http://other.example"}, {own, "Origin", "http://127.0.0.1:1"}, {own, "Origin", "null"},
		{own, "Sec-Fetch-Site", "cross-site"}, {own, "Sec-Fetch-Site", "same-site"},
	} {
		for _, method := range []string{http.MethodGet, http.MethodPost} {
			send(method, request[0], request[1], request[2]).want(http.StatusForbidden).lacks("Name 0")
		}
	}
	for _, path := range []string{"class.json", "results/s0.json", "feedback/..%2Fclass.json", "feedback/s9.html"} {
		send(http.MethodGet, u.Path+path, "A", "b").want(http.StatusNotFound)
	}
	if c.file("adjustments.csv") != before {
		t.Error("a refused request has changed a mark")
	}
	send(http.MethodPost, own, "Origin", "http://"+u.Host).want(ok, "4 of 12")
	c.open("s0").set("comment", strings.Repeat("x", 2<<20)).want(refused, "limit of 1 MiB")
}

func TestTheFilesFollowWhileItRuns(t *testing.T) {
	c := newCourse(t, 2).serve()
	await := func(name, want string) {
		for start := time.Now(); !strings.Contains(c.file(name), want); time.Sleep(5 * time.Millisecond) {
			if time.Since(start) > time.Minute {
				t.Fatalf("%s never got %q:\n%s", name, want, c.file(name))
			}
		}
	}
	c.open("s1").want(ok, "provisional", "Still to come: manual points (up to 2)").
		set("manual_points", "1,5").set("hours_late", "2").comment("Tidy", "0.25").
		want(ok, "6.75 of 12").lacks("provisional")
	await("grades.csv", "s1,Name 1,fail,6,10,6.75,12,")
	await("canvas.csv", "Name 1,,,s1,,6.75")
	await("feedback/s1.html", "Tidy")
	await("index.html", "6.75")
	c.put("comments.csv", "id,comment\ns0,By hand\n")
	await("feedback/s0.html", "By hand")
}

func TestABadEditIsRefusedAndGivenBack(t *testing.T) {
	c := newCourse(t, 2).serve()
	before, p := c.file("adjustments.csv"), c.open("s1")
	p.set("manual_points", "3").want(refused, "from -12 to 2")
	p.set("score", "=1+1").want(refused, "not a plain number")
	p.comment("Long thought", "x").want(refused, "Long thought")
	p.comment("Long thought", "", "about", "file main.py", "line", "5").want(refused, "from 1 to 4", "Long thought")
	p.comment(" ", "-1").want(refused, "no words")
	if _, err := os.Stat(c.dir.Path("comments.csv")); err == nil || c.file("adjustments.csv") != before {
		t.Error("something was saved")
	}
	c.put("adjustments.csv", "id,score\ns0,many\n")
	p.set("score", "1").want(refused, "adjustments.csv:2")
	c.open("").want(refused, "adjustments.csv:2")
	c.put("adjustments.csv", "")
	p.set("score", "1").want(refused, "is empty")
}

func TestASecondTabOverwritesNothingInSilence(t *testing.T) {
	c := newCourse(t, 2).serve()
	c.open("s1").comment("First", "-1")
	first, second := c.open("s1"), c.open("s1")
	first.set("comment", "Mine\r\nin two lines").send("Delete", "text", "Reworded", "points", "-1").want(ok)
	second.set("cap", "9").want(ok, "in two lines")
	asked := second.set("comment", "Yours").want(conflict, "in two lines")
	second.send("Delete", "delete", "yes").want(conflict)
	again := second.send("Delete", "text", "Other", "points", "-2").want(conflict, "Other")
	c.open("s1").want(ok, "Mine", "Reworded", "5 of 12")
	asked.send("Save mine").want(ok, "Yours").lacks("Mine")
	again.send("Save mine").want(ok, "Reworded", "Other", "3 of 12")
}

func TestEditsAtOnceAreAllKept(t *testing.T) {
	c := newCourse(t, 12).serve()
	var tabs sync.WaitGroup
	for _, s := range c.class.Students {
		tabs.Go(func() { c.open(s.ID).set("cap", "1").comment("To "+s.ID, "").comment("To "+s.ID, "") })
	}
	tabs.Wait()
	c.stop()
	grades := c.file("canvas.csv")
	if strings.Count(grades, ",1\n") != 12 || strings.Count(c.file("comments.csv"), "To") != 12 {
		t.Errorf("want each cap, and each comment once:\n%s%s", grades, c.file("comments.csv"))
	}
}

func TestASpreadsheetThatUndoesAnEditIsNoticed(t *testing.T) {
	c := newCourse(t, 2).serve()
	opened := c.file("adjustments.csv")
	c.open("s0").set("score", "7").comment("Seen", "")
	c.put("adjustments.csv", strings.Replace(opened, "Name 1,", "Name 1,2", 1))
	c.must(os.Remove(c.dir.Path("comments.csv")))
	c.open("s1").want(ok, "8 of 12", `s0: score is now "", and was "7"`, "s0 no longer has the comment: Seen").
		send("Dismiss").want(ok).lacks("s0:")
}

func TestARegradeFlagsWhatItOutdates(t *testing.T) {
	c := newCourse(t, 4).serve()
	c.open("").send("Comment to all 2", "text", "Mind the edge", "points", "-1").want(ok, "Mind the edge")
	old := c.open("s1").comment("Use >=", "-1", "about", "file main.py", "line", "2").
		comment("Why 0?", "", "about", "file main.py", "line", "4").send(`id="tick"`).want(ok, "✓ Reviewed", "4 of 12")
	group := c.open("")

	c.regrade(1, "# mended\n"+strings.Replace(program, ">", ">=", 1), false)
	old.set("score", "5").want(conflict, "graded again")
	old.comment("Late", "", "about", "file main.py", "line", "1").want(conflict).lacks("Save mine")
	p := c.open("s1").want(ok, "8 of 12", "which read if n > 50:", "This line has changed", "no longer found",
		"5print(0)\nWhy 0?", "Mark as reviewed")
	c.open("").want(ok, "Comments on code that has changed")
	group.send("Comment to all 2", "text", "Again").want(conflict, "no longer the same")
	p.send("Use &gt;=", "text", "Use >=", "line", "3").send("Mind the edge", "delete", "yes").
		want(ok, "10 of 12", "3if n >= 50:\nUse >=").lacks("has changed")
	c.open("s3").want(ok, "Mind the edge", "5 of 12")
}

func TestAGroupsCommentIsChangedForAllAtOnce(t *testing.T) {
	c := newCourse(t, 6).serve()
	c.open("").send("Comment to all 3", "text", "Edge", "points", "-1")
	c.open("s3").send("Delete", "delete", "yes").want(ok, "6 of 12")
	p := c.open("").want(ok, "the 2 who have it").send("Delete", "text", "The edge", "points", "-2")
	c.open("s5").want(ok, "The edge", "4 of 12")
	c.open("s3").lacks("The edge")
	p = p.send("Delete", "text", "The edge", "points", "-2", "spread", "yes").want(ok, "Change it for all")
	c.open("s3").want(ok, "4 of 12")
	c.open("s0").want(ok, "10 of 12").lacks("The edge")
	p.send("Delete", "delete", "yes")
	if got := c.file("comments.csv"); strings.Count(got, "\n") != 1 {
		t.Errorf("want only the header:\n%s", got)
	}
}

func TestMissingWorkGetsAZeroOnlyOnRequest(t *testing.T) {
	c := newCourse(t, 2)
	c.put("roster.csv", "id,name\ns0,Name 0\ns1,Name 1\nx,Gone\ny,Excused\n")
	p := c.serve().open("").want(ok, "Nothing was handed in by 2 students")
	c.open("x").want(ok, "No mark yet", "No submission")
	c.open("y").set("score", "9")
	p.send("Give 0")
	c.open("x").want(ok, "0 of 12").lacks("provisional")
	c.open("y").want(ok, "9 of 12")
}

func TestMarkupStaysText(t *testing.T) {
	const markup = `"'></textarea></option></title><img src=x><script>alert(1)</script>`
	c := newCourse(t, 4)
	c.class.Title, c.class.Students[1].Name, c.class.Students[1].ID = markup, markup, `a&b #%?'`
	id := c.class.Students[1].ID
	c.regrade(1, markup, true)
	code := c.dir.Code(c.class.Students[1])
	code.Files = append(code.Files, result.CodeFile{Path: markup, Text: markup})
	c.must(c.dir.WriteCode(id, code))
	c.serve().open("").send("Comment to all 2", "text", markup).want(ok)
	stale := c.open(id)
	p := stale.set("comment", markup).comment(markup+"!", "1", "about", "file "+markup, "line", "1").want(ok,
		markup+"!")
	for _, body := range []string{p.body, c.open("").body,
		stale.set("comment", markup+"?").want(conflict, markup).body} {
		if strings.Contains(body, "<img") || strings.Contains(body, "<script>alert") {
			t.Errorf("markup is active:\n%s", body)
		}
	}
	c.stop()
	sent := c.file("feedback/" + id + ".html")
	if regexp.MustCompile(`<img|<script|<form|Name `).MatchString(sent) || !strings.Contains(sent, "&lt;/script&gt;!") {
		t.Errorf("the student's page has markup, another's name, or no comment:\n%s", sent)
	}
}

func TestAScoreFromBeforeTheUploadIsPointedOut(t *testing.T) {
	const notice = "before this upload came"
	c := newCourse(t, 2)
	c.put("adjustments.csv", "id,score\ns0,0\n")
	_, err := class.Publish(c.dir, class.EveryShard)
	c.must(err)
	c.regrade(0, "print(1)\n", false)
	c.serve().open("s0").want(ok, notice).set("score", "7").want(ok, "7 of 12").lacks(notice)
	c.open("").want(ok) // which publishes
	c.open("s0").lacks(notice)
	c.stop()
	summary, err := class.Publish(c.dir, class.EveryShard)
	c.must(err)
	if len(summary.Covered) > 0 || len(summary.Changes) != 1 {
		t.Errorf("got old scores for %v and changes %v; want none, and one change", summary.Covered, summary.Changes)
	}
	c.regrade(0, "print(22)\n", false)
	c.serve().open("s0").want(ok, notice)
}
