// Package pages writes the class page and the feedback pages.
package pages

import (
	"github.com/umpire/umpire/internal/result"
)

// Feedback returns one student's page.
func Feedback(class *result.Class, s result.Standing) ([]byte, error) { return []byte{}, nil }

// An Index collects the class page.
type Index struct{}

// A Mistake is one that some students share.
type Mistake struct {
	Title    string
	Students int
}

// NewIndex starts the page of a class.
func NewIndex(class *result.Class) *Index { return &Index{} }

// Add adds a student.
func (x *Index) Add(s result.Standing) {}

// Page returns the class page.
func (x *Index) Page(warnings []string) ([]byte, error) { return []byte{}, nil }

// Mistakes lists the commonest first.
func (x *Index) Mistakes() []Mistake { return nil }
