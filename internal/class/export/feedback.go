// Package export takes what a graded class holds to where it is needed next: the feedback back to the LMS,
// and the code to a detector of plagiarism.
package export

import (
	"archive/zip"
	"bytes"
	"os"
	"time"

	"github.com/umpire/umpire/internal/class"
	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/class/intake"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
)

// A Zip holds the students' pages.
type Zip struct {
	Content []byte
	Pages   int
	// LeftOut are the ids of those to whom the LMS would not give a file.
	LeftOut []string
}

// Feedback packs the pages that have just been published.
func Feedback(dir folder.Dir, summary *class.Summary) (*Zip, error) {
	var content bytes.Buffer
	z, w, layout := &Zip{}, zip.NewWriter(&content), summary.Class.Layout
	participants := summary.Book.Participants()
	for _, s := range summary.Book.Class().Students {
		// Only the worksheet knows a group's members, and a group's own number could be anyone's.
		readers := []result.Student{s}
		if layout == "moodle" && participants != nil {
			readers = lists.Map(participants[s.ID], func(m result.Member) result.Student {
				return result.Student{ID: m.ID, Name: m.Name}
			})
		}
		names := lists.Map(readers, func(s result.Student) string { return intake.FeedbackName(layout, s) })
		if names = lists.Without(names, func(name string) bool { return name == "" }); len(names) == 0 {
			z.LeftOut = append(z.LeftOut, s.ID)
		}
		page, err := os.ReadFile(dir.Path(folder.PageName(s.ID)))
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			file, err := w.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
			if err != nil {
				return nil, err
			}
			_, _ = file.Write(page) // a buffer takes everything
			z.Pages++
		}
	}
	err := w.Close()
	z.Content = content.Bytes()
	return z, err
}
