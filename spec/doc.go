// Package spec holds the built-in assignments, in the format that instructors write.
// With the build tag "student" it holds none, so that no solution is given away.
package spec
