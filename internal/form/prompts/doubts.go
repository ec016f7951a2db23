package prompts

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

var lastClause = text.Pattern(`^.+[,.!] +(\pL.*)`)

// doubts tell the instructor of lines that may have been taken for what they are not.
func (h *habits) doubts() (doubts []string) {
	var early []string
	bare, byEnd, prompting := map[string]bool{}, map[string][]string{}, false
	for _, run := range h.runs {
		answers, prompts := h.split(run)
		for _, l := range prompts[0] {
			if !l.open && h.shapes[shape(l.text)] {
				early = lists.Add(early, shape(l.text))
			}
		}
		for i := 1; i < len(run)-1; i++ {
			if len(prompts[i]) > 0 {
				asked := shape(prompts[i][len(prompts[i])-1].text)
				if end := lastClause().FindStringSubmatch(asked); end != nil {
					byEnd[end[1]] = lists.Add(byEnd[end[1]], asked)
				}
				prompting = true
			} else if len(answers[i]) > 0 {
				bare[shape(answers[i][len(answers[i])-1].text)] = true
			}
		}
	}
	if len(early) > 0 {
		doubts = append(doubts, "what the solution prints before its first read is not checked, though it looks "+
			"like its answers: "+text.Some(early, 3, strconv.Quote))
	}
	if prompting && len(bare) > 0 {
		doubts = append(doubts, fmt.Sprintf("every program must print %s, which the solution prints just before "+
			"it reads; if that is a prompt, end it with a colon",
			text.Some(slices.Sorted(maps.Keys(bare)), 3, strconv.Quote)))
	}
	for _, end := range slices.Sorted(maps.Keys(byEnd)) {
		if len(byEnd[end]) > 1 {
			doubts = append(doubts, fmt.Sprintf("%s are taken for prompts, and are not checked; if a part of them is "+
				"an answer, let the solution print it on a line of its own", text.Some(byEnd[end], 3, strconv.Quote)))
		}
	}
	return doubts
}
