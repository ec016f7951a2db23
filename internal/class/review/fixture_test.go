package review_test

import (
	"context"
	"errors"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/class/review"
	"github.com/umpire/umpire/internal/result"
)

// A course is a graded class under review. Students s0, s2 and so on have 10 points; the others fail a rule
// in one way, and have 6.
type course struct {
	testing.TB
	dir     folder.Dir
	class   *result.Class
	address string
	stop    func()
}

const program = "n = int(input())\nif n > 50:\n    print(n)\nprint(0)\n"

func newCourse(t testing.TB, size int) *course {
	c := &course{TB: t, dir: folder.Dir(t.TempDir()), class: &result.Class{
		Format: result.Format, Assignment: "hw", MaxScore: 10, Layout: "folder", Shards: 1, Run: "run",
		Policy: result.Policy{Manual: 2, Late: []result.LateBand{{Points: 1}}},
	}}
	for i := range size {
		c.class.Students = append(c.class.Students,
			result.Student{ID: fmt.Sprint("s", i), Name: fmt.Sprint("Name ", i)})
		c.store(i, program, i%2 == 1)
	}
	c.must(c.dir.WriteClass(c.class))
	return c
}

func (c *course) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

// store writes what grading a program would.
func (c *course) store(i int, code string, fails bool) {
	s := &c.class.Students[i]
	s.Upload = fmt.Sprintf("%08x", len(code))
	r := &result.Result{Format: result.Format, Run: "run", Upload: s.Upload, Rules: []result.Rule{
		{ID: "easy", Status: result.Pass, Points: 6, MaxPoints: 6},
		{ID: "edge", Status: result.Pass, Points: 4, MaxPoints: 4},
	}}
	if fails {
		r.Rules[1].Status, r.Rules[1].Points = result.Fail, 0
		r.Rules[1].Failure = &result.Failure{Kind: "wrong-output", Input: "50\n", Want: "50", Got: "0", Group: "g"}
	}
	r.Total()
	kept := &result.Code{Format: result.Format, Upload: s.Upload,
		Files: []result.CodeFile{{Path: "main.py", Text: code}}}
	c.must(errors.Join(c.dir.WriteResult(s.ID, r), c.dir.WriteCode(s.ID, kept)))
}

func (c *course) regrade(i int, code string, fails bool) {
	c.store(i, code, fails)
	c.class.Seed = 10*c.class.Seed + 1 // so that the file has another size, however coarse the clock
	c.must(c.dir.WriteClass(c.class))
}

func (c *course) serve() *course {
	server, err := review.New(c.dir, nil, func(error) {})
	c.must(err)
	listener, address, err := server.Listen(0)
	c.must(err)
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error, 1)
	go func() { done <- server.Serve(ctx, listener); close(done) }()
	c.address, c.stop = address, func() { cancel(); c.must(<-done) }
	c.Cleanup(func() { cancel(); <-done })
	return c
}

func (c *course) file(name string) string {
	content, err := os.ReadFile(c.dir.Path(name))
	c.must(err)
	return string(content)
}

func (c *course) put(name, content string) { c.must(c.dir.Write(name, []byte(content))) }

// A page is an answer of the server.
type page struct {
	*course
	path, body string
	status     int
}

func (c *course) answer(path string, response *http.Response, err error) page {
	c.Helper()
	c.must(err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	c.must(err)
	return page{c, path, string(body), response.StatusCode}
}

// open takes a student's id, or "" for the class.
func (c *course) open(id string) page {
	path := ""
	if id != "" {
		path = "feedback/" + url.PathEscape(id) + ".html"
	}
	response, err := http.Get(c.address + path)
	return c.answer(path, response, err)
}

var hiddenField = regexp.MustCompile(`<input type="hidden" name="(\w+)" value="([^"]*)">`)

// send submits the first form that has some text, with its hidden fields and with others given as name and value.
func (p page) send(having string, typed ...string) page {
	p.Helper()
	for form := range strings.SplitSeq(p.body, "<form ") {
		if form, _, closed := strings.Cut(form, "</form>"); closed && strings.Contains(form, having) {
			fields := url.Values{}
			for _, m := range hiddenField.FindAllStringSubmatch(form, -1) {
				fields.Add(m[1], html.UnescapeString(m[2]))
			}
			for i := 0; i < len(typed); i += 2 {
				fields.Set(typed[i], typed[i+1])
			}
			response, err := http.PostForm(p.address+p.path, fields)
			return p.answer(p.path, response, err)
		}
	}
	p.Fatalf("no form has %s:\n%s", having, p.text())
	return p
}

func (p page) set(column, value string) page { return p.send(`id="set-`+column+`"`, "value", value) }

func (p page) comment(words, points string, more ...string) page {
	return p.send(`id="compose"`, append([]string{"text", words, "points", points}, more...)...)
}

var markup = regexp.MustCompile(`(?s)<style>.*?</style>|<script>.*?</script>|<datalist.*?</datalist>|<[^>]*>`)

func (p page) text() string { return html.UnescapeString(markup.ReplaceAllString(p.body, "")) }

func (p page) want(status int, texts ...string) page {
	p.Helper()
	for _, want := range append(texts, "") {
		if p.status != status || !strings.Contains(p.text(), want) {
			p.Fatalf("want status %d and %q, got %d:\n%s", status, want, p.status, p.text())
		}
	}
	return p
}

func (p page) lacks(text string) page {
	p.Helper()
	if strings.Contains(p.text(), text) {
		p.Fatalf("want no %q:\n%s", text, p.text())
	}
	return p
}
