// Package acceptance holds the tests that use umpire as its users do: they build
// the binary, run it on real programs, and read what it prints.
package acceptance
