package result

// A Policy is how an assignment turns scores into marks.
type Policy struct{}
