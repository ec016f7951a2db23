package assignment

type marksTable struct{}

func (l *loader) readPolicy() error { return nil }
