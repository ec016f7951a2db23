package calls

// standIns are the old names that will do for a step's member, whose name is another rule's to charge for.
func (s Step) standIns() []string {
	if !s.Borrowed {
		return nil
	}
	return s.Formerly
}

// excused is the first borrowed step that the submission could not take, or else -1.
func (s Snippet) excused(got []Result) int {
	for i, r := range got {
		if s[i].Borrowed && (r.Impossible != "" || r.Thrown != nil) {
			return i
		}
	}
	return -1
}

// Cut ends a case before the first borrowed step that the submission could not take,
// which is another rule's to charge for. It reports whether there was one.
func (c *Case) Cut() bool {
	i := c.Snippet.excused(c.Got)
	if i >= 0 {
		c.Snippet, c.Want, c.Got = c.Snippet[:i], c.Want[:i], c.Got[:i]
	}
	return i >= 0
}
