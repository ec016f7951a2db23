//go:build !unix

package cache

// ours has nothing to check where each user has a temporary folder of their own.
func ours(string) error { return nil }
