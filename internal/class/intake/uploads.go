package intake

import (
	"slices"

	"github.com/umpire/umpire/internal/source"
)

// uploads sorts the student's files by when they were handed in, the latest first.
func (s *student) uploads() []source.Upload {
	uploads := make([]source.Upload, max(1, len(s.times)))
	for i, time := range s.times {
		uploads[i].Time = time
	}
	for _, p := range s.parts {
		u := &uploads[max(0, slices.Index(s.times, p.attempt))]
		u.Entries = append(u.Entries, p.renamed(p.as)...)
	}
	return uploads
}

// dropEarlier lists as unused the earlier uploads of which nothing counts. Only their contents
// can tell, so this reads the submission of a student who has several.
func (s *student) dropEarlier(uploads []source.Upload) {
	if len(uploads) == 1 || s.refusal != nil {
		return
	}
	_, used, err := source.Overlay(uploads)
	if err != nil {
		return // Read reports it.
	}
	newest := map[string]string{}
	for _, p := range s.parts {
		if !p.folder && !source.IsArchive(p.as) {
			newest[p.as] = max(newest[p.as], p.attempt)
		}
	}
	s.drop(func(p part) string {
		if p.attempt == s.Submitted || used[p.attempt] && p.attempt >= newest[p.as] {
			return ""
		}
		return "an earlier attempt; a later upload replaces it"
	})
}
