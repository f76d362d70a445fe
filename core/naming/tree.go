package naming

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// variable marks, in a pattern, one or more characters other than a slash. UTF-8 never has this byte.
const variable = "\xff"

// rule renames the endpoints that match its pattern.
type rule struct {
	pattern, endpoint string
	// rank decides between rules with equally many variables: the lowest wins.
	rank      int
	variables int
}

// ruleTree holds a service's rules by the slash-separated pieces of their patterns. A nil tree has none.
type ruleTree struct {
	// rule is the one whose pattern ends here.
	rule      *rule
	literals  map[string]*ruleTree
	templates []template
}

// template is a piece that has variables.
type template struct {
	piece string
	// matcher is nil if the whole piece is one variable.
	matcher *regexp.Regexp
	next    *ruleTree
}

func (n *Names) addRule(trees map[string]*ruleTree, service string, r rule) {
	service = n.Service(service)
	if trees[service] == nil {
		trees[service] = &ruleTree{}
	}
	t := trees[service]
	for piece := range strings.SplitSeq(r.pattern, "/") {
		t = t.child(piece)
	}
	r.variables = strings.Count(r.pattern, variable)
	t.rule = better(t.rule, &r)
}

func (t *ruleTree) child(piece string) *ruleTree {
	if !strings.Contains(piece, variable) {
		if t.literals == nil {
			t.literals = map[string]*ruleTree{}
		}
		t.literals[piece] = cmp.Or(t.literals[piece], &ruleTree{})
		return t.literals[piece]
	}
	if i := slices.IndexFunc(t.templates, func(o template) bool { return o.piece == piece }); i >= 0 {
		return t.templates[i].next
	}
	added := template{piece: piece, next: &ruleTree{}}
	if piece != variable {
		added.matcher = regexp.MustCompile("(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(piece), variable, ".+") + "$")
	}
	t.templates = append(t.templates, added)
	return added.next
}

func (t *ruleTree) match(name string) (endpoint string, ok bool) {
	if t == nil {
		return "", false
	}
	if r := t.best(name); r != nil {
		return r.endpoint, true
	}
	return "", false
}

// best follows every branch that matches, so that no rule hides a more exact one.
func (t *ruleTree) best(name string) (found *rule) {
	piece, rest, more := strings.Cut(name, "/")
	follow := func(next *ruleTree) {
		if more {
			found = better(found, next.best(rest))
		} else {
			found = better(found, next.rule)
		}
	}
	if next := t.literals[piece]; next != nil {
		follow(next)
	}
	for _, o := range t.templates {
		if piece != "" && (o.matcher == nil || o.matcher.MatchString(piece)) {
			follow(o.next)
		}
	}
	return found
}

// better prefers a to an equal b. Either may be nil.
func better(a, b *rule) *rule {
	if a == nil || b != nil && cmp.Or(b.variables-a.variables, b.rank-a.rank) < 0 {
		return b
	}
	return a
}
