package main

import (
	"fmt"
	"os"
	"sort"
)

func die(status int, message interface{}) {
	fmt.Fprintln(os.Stderr, "store:", message)
	os.Exit(status)
}

func mustFind(key string) map[string]string {
	table := load()
	if _, ok := table[key]; !ok {
		die(44, "nothing is stored under "+key)
	}
	return table
}

func main() {
	a := os.Args[1:]
	switch {
	case len(a) == 3 && a[0] == "set":
		table := load()
		table[a[1]] = a[2]
		save(table)
	case len(a) == 2 && a[0] == "get":
		fmt.Println(mustFind(a[1])[a[1]])
	case len(a) == 2 && a[0] == "delete":
		table := mustFind(a[1])
		delete(table, a[1])
		save(table)
	case len(a) == 1 && a[0] == "keys":
		var keys []string
		for k := range load() {
			keys = append(keys, k)
		}
		sort.Strings(keys)
		for _, k := range keys {
			fmt.Println(k)
		}
	default:
		die(2, "bad command line")
	}
}
