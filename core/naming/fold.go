package naming

import (
	"hash/maphash"
	"maps"
	"strings"
)

const (
	// placeholder stands for a piece that was folded, as in the patterns of endpoint-name-grouping.yml.
	placeholder = "{var}"
	// separators end the pieces of a name.
	separators = "/?&=:;, "
	// idDigits is more digits than words such as v2, oauth2 or sha256 have.
	idDigits = 4
	// maxVariety is how many different pieces may follow one beginning before that place is taken for a variable.
	maxVariety = 100
	// maxLearnedPieces is how far into a name variety is counted.
	maxLearnedPieces = 24
)

// variety learns where a service's names vary, for IDs that do not look like any, such as user names.
// It holds the hash of each beginning of a name, with the number of different pieces that have followed it.
type variety map[uint64]int

// fold replaces the pieces of a name that are IDs. With learn, it also counts the others.
func (v variety) fold(seed maphash.Seed, name string, learn bool) string {
	folded := make([]byte, 0, 128)
	// The first word of a path is never learned: a scanner must not make a new /checkout a variable.
	inPath, rooted := false, false
	for pieces := 0; name != ""; pieces++ {
		end := strings.IndexAny(name, separators)
		if end < 0 {
			end = len(name)
		}
		piece, start := name[:end], len(folded)
		folded = append(folded, piece...)
		if looksLikeID(piece) || piece != "" && rooted && pieces < maxLearnedPieces &&
			v.varies(maphash.Bytes(seed, folded[:start]), maphash.Bytes(seed, folded), learn) {
			folded = append(folded[:start], placeholder...)
		}
		separator := name[end:min(end+1, len(name))]
		rooted = rooted || piece != "" && (inPath || separator != ":" && separator != " ")
		inPath = inPath || separator == "/"
		folded, name = append(folded, separator...), name[end+len(separator):]
	}
	return string(folded)
}

// varies reports whether a piece is one too many after its beginning. Both are given as hashes.
func (v variety) varies(beginning, withPiece uint64, learn bool) bool {
	if _, seen := v[withPiece]; seen {
		return false
	}
	if v[beginning] >= maxVariety {
		return true
	}
	if learn {
		v[beginning]++
		v[withPiece] = 0
	}
	return false
}

// variables is what remains when all is forgotten but the places that vary.
func (v variety) variables() variety {
	maps.DeleteFunc(v, func(_ uint64, pieces int) bool { return pieces < maxVariety })
	return maps.Collect(maps.All(v)) // a map never shrinks by itself
}

func looksLikeID(piece string) bool {
	digits := 0
	for i := range len(piece) {
		if '0' <= piece[i] && piece[i] <= '9' {
			digits++
		}
	}
	return digits >= idDigits || digits > 0 && digits == len(piece) || strings.IndexByte(piece, '@') > 0
}
