package profile

import "time"

// Element is a frame in a tree of stacks.
type Element struct {
	// ID counts from 1, breadth first. The root's ParentID is 0.
	ID, ParentID int
	Frame        string
	// Count is the number of dumps or CPU samples that held the frame.
	Count int64
	// Own is Duration less that of the children.
	Duration, Own time.Duration
}

// forest merges stacks. Nothing here recurses, since a stack may be of any depth.
type forest struct {
	// nodes[0] stands above the roots.
	nodes []node
	index map[branch]int
}

type branch struct {
	parent int
	frame  string
}

type node struct {
	branch

	children []int
	count    int64
	duration time.Duration
	// lastDump is the number of the latest dump that held the frame.
	lastDump int
}

func newForest() *forest { return &forest{nodes: make([]node, 1), index: map[branch]int{}} }

// insert returns the node of a stored stack's innermost frame.
func (f *forest) insert(body []byte) (leaf int, err error) {
	err = eachFrame(body, func(frame []byte) {
		child, known := f.index[branch{leaf, string(frame)}]
		if !known {
			b := branch{leaf, string(frame)}
			child = len(f.nodes)
			f.index[b] = child
			f.nodes[leaf].children = append(f.nodes[leaf].children, child)
			f.nodes = append(f.nodes, node{branch: b})
		}
		leaf = child
	})
	return leaf, err
}

// path yields the nodes from a leaf to its root.
func (f *forest) path(leaf int, yield func(*node)) {
	for i := leaf; i != 0; i = f.nodes[i].parent {
		yield(&f.nodes[i])
	}
}

// trees lists the elements below each root.
func (f *forest) trees() [][]Element {
	var trees [][]Element
	for _, root := range f.nodes[0].children {
		var tree []Element
		var queue []int
		add := func(i, parentID int) {
			if n := &f.nodes[i]; n.count > 0 {
				queue = append(queue, i)
				tree = append(tree, Element{ID: len(tree) + 1, ParentID: parentID, Frame: n.frame, Count: n.count, Duration: n.duration, Own: n.duration})
			}
		}
		add(root, 0)
		for at := 0; len(queue) > 0; at, queue = at+1, queue[1:] {
			for _, child := range f.nodes[queue[0]].children {
				add(child, at+1)
				tree[at].Own -= f.nodes[child].duration
			}
		}
		if len(tree) > 0 {
			trees = append(trees, tree)
		}
	}
	return trees
}
