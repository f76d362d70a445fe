package core

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"github.com/windhover-apm/windhover/config"
	"github.com/windhover-apm/windhover/core/apdex"
	"github.com/windhover-apm/windhover/core/drop"
	"github.com/windhover-apm/windhover/oal"
	"github.com/windhover-apm/windhover/oal/gen"
	"github.com/windhover-apm/windhover/oal/official"
)

// debugRulesFile is where oalEngineDebug puts the generated code, in the folder that SkyWalking uses.
const debugRulesFile = "oal-rt/dispatchers.go"

// bindRules joins the built-in OAL rules and the user's to the metrics stream.
func (c *Core) bindRules() error {
	files, err := ruleFiles(c.Config)
	if err != nil {
		return err
	}
	if c.Rules, err = official.Load(files...); err != nil {
		return err
	}
	thresholds, err := apdex.Load(c.Config)
	if err != nil {
		return err
	}
	c.Dispatcher = c.Rules.Bind(oal.Env{
		NewTable: c.Metrics.NewTable, ApdexThreshold: thresholds.Of,
		OnCastError: func(metric string, err error) {
			c.Drops.Count(drop.Cause{Stage: "oal", Reason: "failed_cast"}, "", "metric", metric, "error", err)
		},
	})
	return nil
}

// ruleFiles reads the OAL files of the configuration folder: in oal/, where SkyWalking has them, or at its top.
func ruleFiles(cfg *config.Config) (files []oal.File, err error) {
	for _, pattern := range []string{"[^.]*.[oO][aA][lL]", "oal/[^.]*.[oO][aA][lL]"} {
		found, err := oal.ReadFiles(cfg.FS(), pattern)
		if err != nil {
			return nil, fmt.Errorf("read the rules in %s: %w", cfg.Path("."), err)
		}
		for _, file := range found {
			files = append(files, oal.File{Name: cfg.Path(file.Name), Text: file.Text})
		}
	}
	return files, nil
}

func (c *Core) writeGeneratedRules() error {
	var code bytes.Buffer
	if err := gen.Generate(&code, c.Rules, "rules"); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(debugRulesFile), 0o750); err != nil {
		return err
	}
	c.Log.Info("writing the code generated for the OAL rules", "file", debugRulesFile)
	return os.WriteFile(debugRulesFile, code.Bytes(), 0o600)
}
