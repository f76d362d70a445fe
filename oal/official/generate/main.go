// Command generate writes the dispatchers of the built-in rules.
package main

import (
	"bytes"
	"log"
	"os"

	"github.com/windhover-apm/windhover/oal/gen"
	"github.com/windhover-apm/windhover/oal/official/rules"
)

func main() {
	plan, err := rules.Compile()
	if err != nil {
		log.Fatal(err)
	}
	var code bytes.Buffer
	if err := gen.Generate(&code, plan, "official"); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile("dispatchers.go", code.Bytes(), 0o644); err != nil {
		log.Fatal(err)
	}
}
