package movein

import (
	"fmt"
	"path/filepath"
	"strings"
)

const malFolder = "meter-analyzer-config"

func (r review) oalRules() {
	for _, file := range r.core.Rules.Overrides() {
		name := strings.TrimPrefix(file.Name, r.core.Config.Path(".")+string(filepath.Separator))
		if file.Used > 0 || len(file.Skipped) == 0 {
			r.add(Used, "OAL rules. Each replaces a built-in rule of the same name.", name)
		}
		if len(file.Skipped) == 0 {
			continue
		}
		which := strings.Join(file.Skipped, " ")
		if file.Used == 0 {
			which = fmt.Sprintf("all %d", len(file.Skipped))
		}
		r.add(Unsupported, "These OAL rules are skipped, because no receiver feeds their sources.", name+" ("+which+")")
	}
}

func (r review) malRules() error { return nil }
