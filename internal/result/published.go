package result

// Published is what the instructor was last told of a class. No mark depends on it.
type Published struct {
	Format int `json:"format"`
	// The keys are students' ids. A student without a mark has nil.
	Marks   map[string]*float64 `json:"marks"`
	Uploads map[string]Scored   `json:"uploads"`
}

// Scored is a student's upload, and the score that was set by hand, if any.
type Scored struct {
	Upload string   `json:"upload"`
	Score  *float64 `json:"score,omitempty"`
	// ScoreFor is the upload that the student had when the score was set.
	ScoreFor string `json:"score_for,omitempty"`
}
