// Package movein tells what becomes of a configuration folder, above all one that was written for SkyWalking:
// what is used, what has no effect, what is unsupported, and which settings it needs.
package movein

import (
	"context"
	"log/slog"
	"slices"
	"strings"

	"github.com/mitchellh/go-wordwrap"
)

// Status is what becomes of a part of the folder.
type Status string

// The statuses, as headings.
const (
	Used        Status = "Used"
	NoEffect    Status = "No effect here"
	Unsupported Status = "Unsupported"
	// Noteworthy is for what is used, with a result that the user may not expect.
	Noteworthy Status = "Worth knowing"
	// Needed is for a setting that moving in takes.
	Needed Status = "Settings to make"
)

// Finding is about all the modules, keys or files that share a status and its reason.
type Finding struct {
	Status Status
	Names  []string
	Reason string
}

// Report is the findings on one folder.
type Report struct{ findings []Finding }

// add joins the names to the finding that has this status and reason. Without names it only reserves a place.
func (r *Report) add(status Status, reason string, names ...string) {
	i := slices.IndexFunc(r.findings, func(f Finding) bool { return f.Status == status && f.Reason == reason })
	if i < 0 {
		i, r.findings = len(r.findings), append(r.findings, Finding{Status: status, Reason: reason})
	}
	r.findings[i].Names = append(r.findings[i].Names, names...)
}

// Findings lists them by status. What the user must act on comes last, where a terminal leaves it in sight.
func (r *Report) Findings() (all []Finding) {
	for _, status := range []Status{Used, NoEffect, Unsupported, Noteworthy, Needed} {
		for _, f := range r.findings {
			if f.Status == status && len(f.Names) > 0 {
				all = append(all, f)
			}
		}
	}
	return all
}

// String is the report for a terminal.
func (r *Report) String() string {
	const width = 110
	var out strings.Builder
	indented := func(indent, text string) {
		for line := range strings.SplitSeq(wordwrap.WrapString(text, width), "\n") {
			out.WriteString(indent + line + "\n")
		}
	}
	var heading Status
	for _, f := range r.Findings() {
		if f.Status != heading {
			heading = f.Status
			out.WriteString("\n" + string(heading) + "\n")
		}
		indented("  ", f.subject())
		indented("      ", f.Reason)
	}
	return strings.TrimPrefix(out.String(), "\n")
}

// Log writes a line for each finding, as a warning if something would be missed.
func (r *Report) Log(ctx context.Context, log *slog.Logger) {
	for _, f := range r.Findings() {
		level := slog.LevelWarn
		if f.Status == Used || f.Status == NoEffect {
			level = slog.LevelInfo
		}
		log.Log(ctx, level, "configuration: "+strings.ToLower(string(f.Status)), "what", f.subject(), "note", f.Reason)
	}
}

// subject lists the names, and gives the prefix of a run of keys once: "core.default: role, namespace".
func (f Finding) subject() string {
	var out strings.Builder
	var previous string
	for i, name := range f.Names {
		prefix, key, isKey := strings.Cut(name, ": ")
		if !isKey {
			prefix = ""
		}
		switch {
		case i == 0:
			out.WriteString(name)
		case prefix != previous:
			out.WriteString("; " + name)
		case isKey:
			out.WriteString(", " + key)
		default:
			out.WriteString(", " + name)
		}
		previous = prefix
	}
	return out.String()
}
