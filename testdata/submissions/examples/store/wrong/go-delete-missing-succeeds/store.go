package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"sort"
)

func save(m map[string]string) {
	text, _ := json.Marshal(m)
	if err := os.WriteFile("store.json", text, 0o644); err != nil {
		log.Fatal(err)
	}
}

func main() {
	m := map[string]string{}
	if text, err := os.ReadFile("store.json"); err == nil {
		if err := json.Unmarshal(text, &m); err != nil {
			log.Fatal(err)
		}
	}

	n := len(os.Args)
	if n == 4 && os.Args[1] == "set" {
		m[os.Args[2]] = os.Args[3]
		save(m)
	} else if n == 3 && os.Args[1] == "get" {
		value, ok := m[os.Args[2]]
		if !ok {
			log.Fatal("key not found")
		}
		fmt.Println(value)
	} else if n == 3 && os.Args[1] == "delete" {
		delete(m, os.Args[2])
		save(m)
	} else if n == 2 && os.Args[1] == "keys" {
		keys := []string{}
		for k := range m {
			keys = append(keys, k)
		}
		sort.Strings(keys)
		for _, k := range keys {
			fmt.Println(k)
		}
	} else {
		log.Print("invalid arguments")
		os.Exit(2)
	}
}
