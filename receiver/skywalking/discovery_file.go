package skywalking

import (
	"cmp"
	"crypto/sha512"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	common "skywalking.apache.org/repo/goapi/collect/common/v3"
)

const digestArg = "UUID"

// agentConfigurations is the format of SkyWalking's dynamic key of that name. A service with nothing below it is nil.
type agentConfigurations struct {
	Services map[string]*agentSettings `yaml:"configurations"`
}

// agentSettings are those of one service.
type agentSettings struct {
	digest string
	// args are the digest and then the settings, as a command has them.
	args []*common.KeyStringValuePair
}

func newAgentSettings(pairs []*common.KeyStringValuePair) agentSettings {
	var text strings.Builder
	for _, pair := range pairs {
		text.WriteString(pair.GetKey() + ":" + pair.GetValue())
	}
	digest := fmt.Sprintf("%x", sha512.Sum512([]byte(cmp.Or(text.String(), "EMPTY"))))
	return agentSettings{digest: digest, args: slices.Insert(pairs, 0, commandArg(digestArg, digest))}
}

// UnmarshalYAML keeps the file's order, on which the digest depends, and each value as it is written.
func (s *agentSettings) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		return errors.New(`want lines of "key: value", with a space after the colon`)
	}
	var values map[string]yaml.Node
	if err := node.Decode(&values); err != nil {
		return err
	}
	inFileOrder := func(a, b string) int {
		return cmp.Or(cmp.Compare(values[a].Line, values[b].Line), cmp.Compare(values[a].Column, values[b].Column))
	}
	var pairs []*common.KeyStringValuePair
	for _, key := range slices.SortedFunc(maps.Keys(values), inFileOrder) {
		node := values[key]
		var value *string
		switch {
		case key == digestArg || key == serialNumberArg:
			return fmt.Errorf("%s on line %d cannot name a setting, since the command uses that name itself", key, node.Line)
		case node.Decode(&value) != nil:
			return fmt.Errorf("%s on line %d must be one value: join a list with commas, and nested keys with dots", key, node.Line)
		case value == nil:
			return fmt.Errorf(`%s on line %d has no value: write "" for an empty one`, key, node.Line)
		}
		pairs = append(pairs, commandArg(key, *value))
	}
	*s = newAgentSettings(pairs)
	return nil
}
