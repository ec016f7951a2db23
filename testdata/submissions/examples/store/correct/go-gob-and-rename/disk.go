package main

import (
	"encoding/gob"
	"os"
)

const dataFile = ".store.gob"

func check(err error) {
	if err != nil {
		die(1, err)
	}
}

func load() map[string]string {
	table := map[string]string{}
	f, err := os.Open(dataFile)
	if os.IsNotExist(err) {
		return table
	}
	check(err)
	defer f.Close()
	check(gob.NewDecoder(f).Decode(&table))
	return table
}

// save replaces the file in one step, so a crash cannot leave half of it.
func save(table map[string]string) {
	f, err := os.CreateTemp(".", "store-*.tmp")
	check(err)
	check(gob.NewEncoder(f).Encode(table))
	check(f.Close())
	check(os.Rename(f.Name(), dataFile))
}
