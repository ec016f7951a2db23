package assignment

func (l *loader) verdictHash(*recorder) string { return l.a.Hash }
