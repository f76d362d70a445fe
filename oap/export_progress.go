package main

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progressBars draws a bar for each stage of a transfer, on a terminal only.
type progressBars struct {
	visible bool
	stage   string
	bar     *progressbar.ProgressBar
}

func newProgressBars() *progressBars {
	return &progressBars{visible: term.IsTerminal(int(os.Stderr.Fd()))}
}

func (p *progressBars) show(stage string, done, total, rows int64) {
	if !p.visible {
		return
	}
	if stage != p.stage {
		p.end()
		// An export counts tables, which differ too much in size to predict from.
		p.stage, p.bar = stage, progressbar.NewOptions64(total, progressbar.OptionSetWriter(os.Stderr),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetPredictTime(stage != "export"))
	}
	p.bar.Describe(fmt.Sprintf("%-6s %10d rows", stage, rows))
	_ = p.bar.Set64(done) // A terminal that is gone is no reason to stop.
}

func (p *progressBars) end() {
	if p.bar != nil {
		fmt.Fprintln(os.Stderr)
	}
}
