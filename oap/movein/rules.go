package movein

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/windhover-apm/windhover/receiver/meter"
	"github.com/windhover-apm/windhover/receiver/meter/mal"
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

func (r review) malRules() error {
	cfg := r.core.Config
	files, err := fs.Glob(cfg.FS(), malFolder+"/[^.]*")
	if err != nil {
		return err
	}
	receiver, err := cfg.Select("receiver-meter")
	if err != nil {
		return err
	}
	for _, file := range files {
		name := malFolder + ": " + path.Base(file)
		if receiver == "" || !slices.ContainsFunc(r.analyzer.MeterFiles, func(active string) bool { return sameMALFile(active, path.Base(file)) }) {
			r.add(NoEffect, "These MAL files are not active: see meterAnalyzerActiveFiles and the module receiver-meter.", name)
			continue
		}
		text, err := fs.ReadFile(cfg.FS(), file)
		if err != nil {
			return fmt.Errorf("read %s: %w", cfg.Path(file), err)
		}
		err = meter.CheckFile(cfg.Path(file), text)
		switch e, unsupported := errors.AsType[*mal.UnsupportedError](err); {
		case unsupported:
			r.add(Unsupported, "The whole file is skipped, because MAL here lacks "+e.Construct+".", fmt.Sprintf("%s:%d", file, e.Line))
		case err != nil:
			return err
		default:
			r.add(Used, "MAL rules. Each file replaces a built-in file of the same name, and each rule a built-in rule of the same metric.", name)
		}
	}
	return nil
}

// sameMALFile allows the active name to leave out the extension.
func sameMALFile(active, file string) bool {
	extension := path.Ext(file)
	return (extension == ".yaml" || extension == ".yml") && (file == active || file == active+extension)
}
