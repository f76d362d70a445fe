package movein

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// files reviews the top of the folder. What the node reads there, it has already found to be sound.
func (r review) files() error {
	entries, err := fs.ReadDir(r.core.Config.FS(), ".")
	if err != nil {
		return fmt.Errorf("list %s: %w", r.core.Config.Path("."), err)
	}
	samplingFile, _, _ := strings.Cut(path.Clean(r.analyzer.SamplingFile), "/")
	read := []string{
		"agent-configurations.yml", "component-libraries.yml", "endpoint-name-grouping.yml", "gateways.yml",
		"openapi-definitions", "service-apdex-threshold.yml", "ui-initialized-templates", samplingFile,
	}
	for _, entry := range entries {
		name, shown := entry.Name(), entry.Name()
		if info, err := fs.Stat(r.core.Config.FS(), name); err == nil && info.IsDir() { // A ConfigMap's entries are links.
			shown += "/"
		}
		v, known := r.verdicts.on(shown)
		switch {
		case name[0] == '.' || name == "application.yml" || name == "oal" || name == malFolder || strings.EqualFold(path.Ext(name), ".oal"):
			// Hidden, or reviewed by its content.
		case slices.Contains(read, name):
			r.add(Used, "Other files.", shown)
		case known:
			r.addVerdict(v, shown)
		case r.core.Config.IsOAPFolder(): // Any other folder may be one that holds much else.
			r.add(NoEffect, "Nothing reads a file of this name.", shown)
		}
	}
	return nil
}
