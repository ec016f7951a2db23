package pages

import (
	"cmp"

	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// This file has what `umpire review` adds to the pages. Each form posts to its own page, and its field "do" says
// what for.

// Served is what any page under review has.
type Served struct {
	// Notices tell of edits that were saved here and have since been lost elsewhere.
	Notices []string
	// Reusable are the comments to offer again.
	Reusable []result.Comment
}

// A Desk is what the instructor has at hand beside one student.
type Desk struct {
	Served
	// Previous, Next and NextToReview are ids, or empty.
	Previous, Next, NextToReview string
	Number, Students, ToReview   int
	// Entered has the student's adjustments, by their columns.
	Entered map[string]string
	// Groups are those that the student is in.
	Groups []*Group
	// Copy says that another program is the same as this one.
	Copy bool
	// Covered says that the score was entered before this upload.
	Covered bool
	// Work stands for the upload and the result that the page shows.
	Work string
	// NoTrial says why no input can be tried, if none can.
	NoTrial string
	Trial   *Trial
}

// A Trial is an input of the instructor's own, and what came of it.
type Trial struct {
	Rule, Input string
	// Problem is why nothing was run, and Remarks are what else there is to say.
	Problem string
	Remarks []string
	// Shown has the outputs.
	Shown result.Rule
}

type deskView struct {
	Desk
	Reviewed, Late, Unlisted bool
	Submitted                string
	Fields                   []field
	// Cures are the instructor's side of why the work was not judged.
	Cures    []string
	Codeless string
	Tried    *proof
}

// A field is a number of the adjustments.
type field struct{ Column, Label, Placeholder string }

// Review returns a student's page as the instructor edits it.
func Review(class *result.Class, s result.Standing, d Desk) ([]byte, error) {
	desk := &deskView{Desk: d, Reviewed: s.Reviewed, Late: s.Late, Unlisted: s.Unlisted, Submitted: s.Submitted}
	manual, score := "a bonus", ""
	if class.Policy.Manual > 0 {
		manual = "up to " + report.Points(class.Policy.Manual)
	}
	if s.Result != nil && s.Result.Final() {
		score = "instead of " + report.Points(s.Result.Score)
	}
	desk.Fields = []field{
		{"manual_points", "Manual points", manual}, {"hours_late", "Hours late", ""}, {"cap", "Cap", ""},
		{"score", "Own score", score},
	}
	if !s.Absent {
		desk.Cures = whyUnjudged(s)
	}
	if s.Result != nil && s.Code == nil {
		desk.Codeless = codelessCure
	}
	if d.Trial != nil && d.Trial.Shown.Failure != nil {
		desk.Tried = fullProof(report.EvidenceOf(d.Trial.Shown))
	}
	return render("feedback.html", newFeedbackView(class, s, desk))
}

// A Refusal says why a request was not carried out. It gives back what was typed.
type Refusal struct {
	Heading, Why, Typed string
	// Again, if not nil, are the fields of a form that saves the edit after all.
	Again map[string]string
}

// Page returns the refusal as a page of its own, from which the script takes the message.
func (r Refusal) Page() ([]byte, error) {
	r.Heading, r.Why = cmp.Or(r.Heading, "Not saved"), text.Clip(r.Why, 4*maxReasonBytes)
	return render("refusal", struct {
		frame
		Refusal
	}{newFrame(r.Heading, baseStyle, "", true), r})
}
