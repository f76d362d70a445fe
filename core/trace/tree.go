package trace

import (
	"cmp"
	"slices"
)

// none is the parent of a root.
const none = -1

// inTreeOrder lists every span once. It does not recurse, since a trace may be as deep as it is long.
func inTreeOrder(spans []Linked) []Linked {
	parents := findParents(spans)
	breakCycles(spans, parents)
	var stack []int
	children := make([][]int, len(spans))
	for i, parent := range parents {
		if parent == none {
			stack = append(stack, i)
		} else {
			children[parent] = append(children[parent], i)
		}
	}
	slices.SortStableFunc(stack, func(a, b int) int { return cmp.Compare(spans[a].Start, spans[b].Start) })
	slices.Reverse(stack)

	ordered := make([]Linked, 0, len(spans))
	for len(stack) > 0 {
		i := stack[len(stack)-1]
		ordered = append(ordered, spans[i])
		slices.Reverse(children[i])
		stack = append(stack[:len(stack)-1], children[i]...)
	}
	return ordered
}

type spanKey struct {
	segment string
	span    int32
}

// findPositions gives the position of the first span with each key.
func findPositions(spans []Linked) map[spanKey]int {
	positions := make(map[spanKey]int, len(spans))
	for i, s := range slices.Backward(spans) {
		positions[spanKey{s.Segment.SegmentID, s.ID}] = i
	}
	return positions
}

// findParents gives the position of each span's parent: the span that its last ref names, or without refs one of its own segment.
func findParents(spans []Linked) []int {
	positions := findPositions(spans)
	parents := make([]int, len(spans))
	for i, s := range spans {
		parent := spanKey{s.Segment.SegmentID, s.ParentID}
		if n := len(s.Refs); n > 0 {
			parent = spanKey{s.Refs[n-1].ParentSegmentID, s.Refs[n-1].ParentSpanID}
		}
		var found bool
		if parents[i], found = positions[parent]; !found {
			parents[i] = none
		}
	}
	return parents
}

// breakCycles makes a root of the earliest span of each cycle, which no root would otherwise lead to.
func breakCycles(spans []Linked, parents []int) {
	visitedBy := make([]int, len(spans))
	for start := range spans {
		walk, i := start+1, start
		for i != none && visitedBy[i] == 0 {
			visitedBy[i], i = walk, parents[i]
		}
		if i == none || visitedBy[i] != walk {
			continue
		}
		earliest := i
		for member := parents[i]; member != i; member = parents[member] {
			if spans[member].Start < spans[earliest].Start {
				earliest = member
			}
		}
		parents[earliest] = none
	}
}
