// Package official is the built-in rules with their generated dispatchers.
package official

import (
	"github.com/windhover-apm/windhover/oal"
	"github.com/windhover-apm/windhover/oal/official/rules"
)

//go:generate go run ./generate

// Load returns the built-in rules and the user's, which replace those of the same name.
func Load(user ...oal.File) (*oal.Plan, error) {
	plan, err := rules.Compile()
	if err != nil {
		return nil, err
	}
	plan.UseGenerated(dispatchers())
	own, err := oal.Compile(user...)
	if err != nil {
		return nil, err
	}
	plan.Extend(own)
	return plan, nil
}
