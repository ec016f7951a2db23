// Package review serves the pages of a graded class for editing. It keeps nothing that the folder does not have:
// an edit is in adjustments.csv or comments.csv before it is answered, and the other files follow (press.go).
package review

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/umpire/umpire/internal/class"
	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/class/marks"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/report/pages"
	"github.com/umpire/umpire/internal/result"
)

// maxRequest is the limit on a form, and so on a comment or an input.
const maxRequest = 1 << 20

// Graders opens the assignment of a class, to try an input. The caller must call done.
type Graders func(*result.Class) (g *grade.Grader, done func(), err error)

// A Server serves one folder.
type Server struct {
	dir     folder.Dir
	graders Graders
	// complain is told of what goes wrong between requests.
	complain func(error)
	secret   string

	// editing guards the fields below it, which are those of the folder as it was last read.
	editing sync.Mutex
	book    *marks.Book
	stamp   string
	// places has each student's place in the class, by id.
	places map[string]int
	// saved has what this server has stored, and notices what of that has since been lost.
	saved   map[entry]string
	notices []string

	// pressing guards the press and what it was last run on.
	pressing sync.Mutex
	press    class.Press
	pressed  string
	// groups are those of the last run, by key, and copies the students in a set of those.
	groups atomic.Pointer[grouping]
	due    chan struct{}

	// trying lets one program run at a time.
	trying sync.Mutex
}

// New publishes the folder, and returns its server.
func New(dir folder.Dir, graders Graders, complain func(error)) (*Server, error) {
	s := &Server{
		dir: dir, graders: graders, complain: complain, secret: strings.ToLower(rand.Text()), saved: map[entry]string{},
		press: class.Press{Dir: dir, Remembers: true}, due: make(chan struct{}, 1),
	}
	_, err := s.publish(nil)
	return s, err
}

// Listen takes a port on loopback, which for 0 is any free one. The address has the secret.
func (s *Server) Listen(port int) (_ net.Listener, address string, err error) {
	listener, err := net.Listen("tcp4", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return nil, "", fmt.Errorf("%w; give another --port, or none for any free one", err)
	}
	return listener, fmt.Sprintf("http://%s/%s/", listener.Addr(), s.secret), nil
}

// Serve answers until ctx ends, and then leaves the folder up to date.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	server := &http.Server{
		Handler: s, ReadHeaderTimeout: 10 * time.Second, BaseContext: func(net.Listener) context.Context { return ctx },
	}
	var running sync.WaitGroup
	running.Go(func() { s.follow(ctx) })
	running.Go(func() {
		<-ctx.Done()
		_ = server.Close()
	})
	err := server.Serve(listener)
	stop()
	running.Wait()
	// An edit or a program that is under way ends first.
	s.trying.Lock()
	defer s.trying.Unlock()
	s.editing.Lock()
	defer s.editing.Unlock()
	if errors.Is(err, http.ErrServerClosed) {
		_, err = s.publish(nil)
	}
	return err
}

// admits refuses what a page of another site could make a browser send: under its own host name, which it may point
// at this machine, or to ours. Any port will do, as a tunnel may change it.
func admits(r *http.Request) bool {
	host := (&url.URL{Host: r.Host}).Hostname()
	origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
	// Following a link does no harm, since the other site cannot read the page.
	follows := r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Dest") == "document"
	return (host == "127.0.0.1" || host == "localhost") && (origin == "" || origin == "http://"+r.Host) &&
		(site == "" || site == "none" || site == "same-origin" || follows)
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for name, value := range map[string]string{
		"Cache-Control": "no-store", "Referrer-Policy": "same-origin", "X-Content-Type-Options": "nosniff",
		"Content-Security-Policy": "frame-ancestors 'none'", "Cross-Origin-Opener-Policy": "same-origin",
	} {
		w.Header().Set(name, value)
	}
	secret, path, below := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	switch {
	case !admits(r) || subtle.ConstantTimeCompare([]byte(secret), []byte(s.secret)) != 1:
		http.Error(w, "Open the address that umpire review has printed. It is another one each time.",
			http.StatusForbidden)
	case !below:
		http.Redirect(w, r, "/"+s.secret+"/", http.StatusSeeOther)
	case r.Method != http.MethodGet && r.Method != http.MethodHead && r.Method != http.MethodPost:
		http.Error(w, "Only GET and POST are served.", http.StatusMethodNotAllowed)
	default:
		r.Body = http.MaxBytesReader(w, r.Body, maxRequest)
		page, err := s.answer(r, path)
		s.reply(w, r, page, err)
	}
}

var errNoPage = errors.New("there is no such page or student; the class may have been graded again")

// answer returns no page for an edit that is saved.
func (s *Server) answer(r *http.Request, path string) ([]byte, error) {
	id := strings.TrimSuffix(strings.TrimPrefix(path, "feedback/"), ".html")
	if path == "" || path == "index.html" {
		id = ""
	} else if id == "" || path != folder.PageName(id) {
		return nil, errNoPage
	}
	if err := r.ParseForm(); err != nil {
		return nil, fmt.Errorf("the form cannot be read, or is over the limit of %d MiB: %w", maxRequest>>20, err)
	}
	switch {
	case r.Method == http.MethodPost && r.PostForm.Get("do") == "try":
		return s.tryInput(r.Context(), id, r.PostForm)
	case r.Method == http.MethodPost:
		return nil, s.edit(id, r.PostForm)
	case id == "":
		return s.classPage()
	}
	return s.studentPage(id, r.Form.Get("as") == "student", nil)
}

func (s *Server) reply(w http.ResponseWriter, r *http.Request, page []byte, err error) {
	status := http.StatusOK
	if err != nil {
		refusal := pages.Refusal{Why: err.Error(), Typed: r.PostForm.Get("value") + r.PostForm.Get("text")}
		status = http.StatusUnprocessableEntity
		if r.Method != http.MethodPost || r.PostForm.Get("do") == "try" {
			refusal.Heading = "This cannot be shown"
		}
		if c, ok := errors.AsType[*conflict](err); ok {
			status, refusal.Again = http.StatusConflict, c.again
		} else if errors.Is(err, errNoPage) {
			status = http.StatusNotFound
		}
		if page, err = refusal.Page(); err != nil {
			http.Error(w, refusal.Why, status)
			return
		}
	} else if page == nil {
		http.Redirect(w, r, r.URL.EscapedPath(), http.StatusSeeOther)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = w.Write(page) // a browser that has gone needs no answer
}
