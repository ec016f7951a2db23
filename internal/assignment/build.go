package assignment

// buildKeys are the keys of assignment.toml that say how programs are built.
type buildKeys struct{}

func (l *loader) readBuild() error { return nil }
