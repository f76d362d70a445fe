package movein

import (
	_ "embed" // for the verdicts
	"slices"
	"strings"

	"github.com/windhover-apm/windhover/config"
)

//go:embed verdicts.yml
var verdictsFile []byte

// verdict says why some of SkyWalking's names are not read. It has one of the two reasons.
type verdict struct {
	Of          string `yaml:"of"`
	Unless      string `yaml:"unless"`
	Unsupported string `yaml:"unsupported"`
	NoEffect    string `yaml:"noEffect"`
}

type verdicts []verdict

func loadVerdicts() (all verdicts, err error) {
	err = config.DecodeBytes("built-in verdicts.yml", verdictsFile, &all)
	return all, err
}

// on returns the verdict on a file.
func (all verdicts) on(name string) (verdict, bool) {
	i := slices.IndexFunc(all, func(v verdict) bool { return slices.Contains(strings.Fields(v.Of), name) })
	if i < 0 {
		return verdict{}, false
	}
	return all[i], true
}

// covering returns the verdict on a path of application.yml, or else on the nearest path above it.
func (all verdicts) covering(path string) verdict {
	for ; path != ""; path = path[:max(0, strings.LastIndex(path, "."))] {
		if v, ok := all.on(path); ok {
			return v
		}
	}
	return verdict{Unsupported: "Only SkyWalking has it."}
}
