package assignment

// A Fault is a planted mistake.
type Fault struct{}

func (l *loader) readFaults() error { return nil }
