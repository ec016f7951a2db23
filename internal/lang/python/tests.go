package python

import "github.com/umpire/umpire/internal/lang"

// offerTests adds the entry that runs the assignment's unit tests.
func (stage) offerTests(*lang.Extended) {}
