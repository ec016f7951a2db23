// Package lists narrows and converts slices, where package slices would change them in place.
package lists

import (
	"cmp"
	"slices"
)

// Where returns the items that pass a test.
func Where[S ~[]T, T any](items S, keep func(T) bool) S {
	var kept S
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Without returns the items that fail a test.
func Without[S ~[]T, T any](items S, drop func(T) bool) S {
	return slices.DeleteFunc(slices.Clone(items), drop)
}

// Prefer narrows the items by each test in turn, and skips a test that no item passes.
// It is how evidence chooses between files: the strongest comes first.
func Prefer[S ~[]T, T any](items S, tests ...func(T) bool) S {
	for _, keep := range tests {
		if kept := Where(items, keep); len(kept) > 0 {
			items = kept
		}
	}
	return items
}

// Highest returns the items that share the highest score.
func Highest[S ~[]T, T any](items S, score func(T) int) S {
	var kept S
	best := 0
	for _, item := range items {
		switch s := score(item); {
		case kept == nil || s > best:
			kept, best = S{item}, s
		case s == best:
			kept = append(kept, item)
		}
	}
	return kept
}

// Map returns what convert makes of each item.
func Map[T, U any](items []T, convert func(T) U) []U {
	var converted []U
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}

// Set returns the items in order, each once.
func Set[T cmp.Ordered](items []T) []T { return slices.Compact(slices.Sorted(slices.Values(items))) }

// Add appends those of the items that the list does not have yet.
func Add[S ~[]T, T comparable](list S, items ...T) S {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// Reach returns start and all that can be reached from it, nearest first.
func Reach[T comparable](start T, next func(T) []T) []T {
	reached := []T{start}
	for i := 0; i < len(reached); i++ {
		reached = Add(reached, next(reached[i])...)
	}
	return reached
}

// Split returns the items that pass a test, and those that fail it.
func Split[S ~[]T, T any](items S, test func(T) bool) (passed, failed S) {
	for _, item := range items {
		if test(item) {
			passed = append(passed, item)
		} else {
			failed = append(failed, item)
		}
	}
	return passed, failed
}

// Flat returns all that expand makes of the items, in one list.
func Flat[T, U any](items []T, expand func(T) []U) []U { return slices.Concat(Map(items, expand)...) }

// Sum adds up what each item is worth.
func Sum[T any, N int | int64 | float64](items []T, worth func(T) N) (sum N) {
	for _, item := range items {
		sum += worth(item)
	}
	return sum
}

// Either returns the first of two values if something holds, and else the second.
func Either[T any](holds bool, first, second T) T {
	if holds {
		return first
	}
	return second
}
