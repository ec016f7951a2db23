package review

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/class"
	"github.com/umpire/umpire/internal/class/marks"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/report/pages"
	"github.com/umpire/umpire/internal/result"
)

// A conflict says that an edit was made on a page that is out of date. It is saved only if it is sent again.
type conflict struct {
	error
	// again is nil if it cannot be.
	again map[string]string
}

// overrule is the conflict over a form that can be sent again with some fields changed.
func overrule(why error, form url.Values, changed map[string]string) *conflict {
	again := map[string]string{}
	for name := range form {
		again[name] = form.Get(name)
	}
	maps.Copy(again, changed)
	return &conflict{why, again}
}

var errRegraded = errors.New("this student's work has been graded again since the page was opened, with " +
	"another outcome")

// edit carries out a form from a student's page, or for "" from the class page.
func (s *Server) edit(id string, form url.Values) error {
	s.editing.Lock()
	defer s.editing.Unlock()
	defer s.publishSoon()
	if err := s.refresh(); err != nil {
		return err
	}
	do := form.Get("do")
	switch key, toGroup := strings.CutPrefix(form.Get("about"), "group "); {
	case do == "dismiss":
		s.notices = nil
		return nil
	case do == "zero":
		return s.giveZeros(form["id"])
	case do == "comment" && toGroup:
		return s.commentOnGroup(key, form)
	}
	standing, err := s.standing(id)
	if err != nil {
		return err
	}
	if now := work(standing); form.Get("work") != now && (form.Get("line") != "" || do == "tick") {
		return &conflict{error: fmt.Errorf("%w; load the page again, and look at the code", errRegraded)}
	} else if form.Get("work") != now {
		return overrule(errRegraded, form, map[string]string{"work": now})
	}
	setting := marks.Setting{
		Student: standing.Student, Column: form.Get("column"), Was: unixLines(form.Get("was")),
		Value: form.Get("value"),
	}
	switch do {
	case "comment":
		return s.commentOnStudent(standing, form)
	case "tick":
		setting.Column, setting.Was = marks.ReviewedColumn, s.book.Entered(id)[marks.ReviewedColumn]
		setting.Value = lists.Either(setting.Value != "", marks.Tick(standing.Student), "")
	}
	err = s.set(setting)
	if c, ok := errors.AsType[*marks.Conflict](err); ok {
		return overrule(err, form, map[string]string{"was": c.Now})
	}
	if err != nil || setting.Column != marks.ScoreColumn || s.book.Entered(id)[marks.ScoreColumn] == setting.Was {
		return err
	}
	s.book.Mark(&standing)
	if err := class.NoteScore(s.dir, s.book.Class(), standing); err != nil {
		s.complain(err) // the score itself is saved
	}
	return nil
}

// unixLines undoes what a browser does to the line ends of a form.
func unixLines(s string) string { return strings.ReplaceAll(s, "\r\n", "\n") }

func (s *Server) set(settings ...marks.Setting) error {
	if err := s.book.Set(settings...); err != nil {
		return err
	}
	for _, one := range settings {
		s.saved[entry{id: one.Student.ID, column: one.Column}] = s.book.Entered(one.Student.ID)[one.Column]
	}
	return nil
}

// giveZeros passes over whoever has got a score, or handed something in, since the page was opened.
func (s *Server) giveZeros(ids []string) error {
	due := lists.Where(s.book.Class().Students, func(student result.Student) bool {
		return student.Absent && slices.Contains(ids, student.ID) && s.book.Entered(student.ID)[marks.ScoreColumn] == ""
	})
	return s.set(lists.Map(due, func(student result.Student) marks.Setting {
		return marks.Setting{Student: student, Column: marks.ScoreColumn, Value: "0"}
	})...)
}

func (s *Server) commentOnStudent(standing result.Standing, form url.Values) error {
	r := marks.Remark{Student: standing.Student, Was: form.Get("was")}
	// Saving an outdated comment again says that it holds.
	if rule := form.Get("rule"); standing.Result == nil || marks.Breaks(standing.Result, rule) {
		r.Rule = rule
	}
	file, onLine := strings.CutPrefix(form.Get("about"), "file ")
	typed := strings.TrimSpace(form.Get("line"))
	if !onLine {
		file, onLine = form.Get("file"), form.Has("file") && typed != ""
	}
	if onLine && !form.Has("delete") {
		lines := standing.Code.Lines(file)
		n, err := strconv.Atoi(typed)
		if err != nil || n < 1 || n > len(lines) {
			return fmt.Errorf("%s has no line %q; give a number from 1 to %d", file, typed, len(lines))
		}
		r.File, r.Line, r.Source = file, n, lines[n-1]
	}
	return s.comment(form, r)
}

func (s *Server) commentOnGroup(key string, form url.Values) error {
	groups := s.groups.Load().all
	i := slices.IndexFunc(groups, func(g *pages.Group) bool { return g.Key == key })
	if i < 0 {
		return &conflict{error: errors.New("the class has been graded again since the page was opened, " +
			"and this group is no longer the same; load the page again")}
	}
	var remarks []marks.Remark
	was, found := form.Get("was"), false
	for _, student := range s.book.Class().Students {
		rule, member := groups[i].RuleOf[student.ID]
		has := slices.ContainsFunc(s.book.Comments(student.ID), func(c result.Comment) bool {
			return c.Key == was && c.Rule == rule
		})
		if found = found || has; member && (has || was == "" || form.Has("spread")) {
			remarks = append(remarks, marks.Remark{Student: student, Rule: rule, Was: lists.Either(has, was, "")})
		}
	}
	if was != "" && !found {
		return gone(form)
	}
	return s.comment(form, remarks...)
}

func gone(form url.Values) *conflict {
	if form.Has("delete") {
		return &conflict{error: fmt.Errorf("%w; load the page again", marks.ErrGone)}
	}
	return overrule(fmt.Errorf("%w; yours would be added as a new one", marks.ErrGone), form,
		map[string]string{"was": ""})
}

// comment gives each of the remarks the words and points of the form.
func (s *Server) comment(form url.Values, remarks ...marks.Remark) error {
	words, points := strings.TrimSpace(form.Get("text")), strings.TrimSpace(form.Get("points"))
	if form.Has("delete") {
		words, points = "", ""
	} else if words == "" {
		return errors.New("the comment has no words; write what the student is to read")
	}
	before := map[string][]result.Comment{}
	for i := range remarks {
		remarks[i].Text, remarks[i].Points = words, points
		before[remarks[i].Student.ID] = s.book.Comments(remarks[i].Student.ID)
	}
	if err := s.book.Comment(remarks...); errors.Is(err, marks.ErrGone) {
		return gone(form)
	} else if err != nil {
		return err
	}
	for _, r := range remarks {
		id := r.Student.ID
		delete(s.saved, entry{id: id, key: r.Was})
		isOld := func(c result.Comment) bool { return slices.Contains(before[id], c) }
		for _, c := range lists.Without(s.book.Comments(id), isOld) {
			s.saved[entry{id: id, key: c.Key}] = report.Remark(c)
		}
	}
	return nil
}
