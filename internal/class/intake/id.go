package intake

import (
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

// assignIDs makes every ID safe as a file name and unique in any letter case. Students who wish
// for the same ID all lose it: were one to keep it, a newcomer could take over another's adjustments.
func assignIDs(students []*student) {
	for _, s := range students {
		s.ID = text.FileName(s.ID)
	}
	for _, s := range clashing(students) {
		if s.spareID != "" {
			s.ID = text.FileName(s.spareID)
		}
	}
	for clashes := clashing(students); len(clashes) > 0; clashes = clashing(students) {
		for _, s := range clashes {
			s.ID += "-" + text.Tag(s.ID+"/"+s.key)
		}
	}
}

func clashing(students []*student) []*student {
	count := map[string]int{}
	for _, s := range students {
		count[text.FoldName(s.ID)]++
	}
	return lists.Where(students, func(s *student) bool { return count[text.FoldName(s.ID)] > 1 })
}
