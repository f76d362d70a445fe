package logs

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// unspaced are the scripts in which spaces do not delimit words. Korean has spaces, but joins particles to its nouns.
var unspaced = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan,
	// The marks of length and voicing in Japanese, which Unicode gives to no script.
	{R16: []unicode.Range16{{Lo: 0x30fc, Hi: 0x30fc, Stride: 1}, {Lo: 0xff70, Hi: 0xff70, Stride: 1}, {Lo: 0xff9e, Hi: 0xff9f, Stride: 1}}},
}

// asOneString makes a JSON document the inside of one JSON string.
var asOneString = strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `"`, `\"`, "\n", " ", "\r", " ", "\t", " ")

// searchable is the content as keywords are compared with it. JSON is read through its escapes,
// which would hide the word after each \n, and all Chinese from encoders that write only ASCII.
func searchable(kind ContentType, content string) string {
	if kind == JSON && strings.Contains(content, `\`) {
		var unescaped string
		if json.Unmarshal([]byte(`"`+asOneString.Replace(content)+`"`), &unescaped) == nil {
			content = unescaped
		}
	}
	return strings.ToLower(content)
}

// nextWord splits off the first run of letters and digits, which is empty if there is none.
// In an unspaced script each character is a word, so that a phrase finds any part of a sentence without a dictionary.
func nextWord(lower string) (word, rest string) {
	start := 0
	for i, r := range lower {
		switch {
		case 'a' <= r && r <= 'z' || '0' <= r && r <= '9':
		case r < utf8.RuneSelf || !unicode.In(r, unicode.L, unicode.N, unicode.M):
			if start < i {
				return lower[start:i], lower[i:]
			}
			start = i + utf8.RuneLen(r)
		case unicode.In(r, unspaced...):
			if start == i {
				i += utf8.RuneLen(r)
			}
			return lower[start:i], lower[i:]
		}
	}
	return lower[start:], ""
}

// phrase is a keyword: words that follow each other, whatever punctuation lies between them.
type phrase struct {
	text  string
	words []string
}

// newPhrases leaves out blank keywords.
func newPhrases(keywords []string) (phrases []phrase) {
	for _, keyword := range keywords {
		p := phrase{text: strings.ToLower(strings.TrimSpace(keyword))}
		for word, rest := nextWord(p.text); word != ""; word, rest = nextWord(rest) {
			p.words = append(p.words, word)
		}
		if p.text != "" {
			phrases = append(phrases, p)
		}
	}
	return phrases
}

// in reports whether searchable text has the phrase. One without words, such as an arrow, is looked for as it is.
func (p phrase) in(text string) bool {
	if len(p.words) == 0 {
		return strings.Contains(text, p.text)
	}
	if !strings.Contains(text, p.words[0]) {
		return false
	}
	window := make([]string, 0, 2*len(p.words))
	for word, rest := nextWord(text); word != ""; word, rest = nextWord(rest) {
		if len(window) == cap(window) {
			window = slices.Delete(window, 0, len(p.words))
		}
		if window = append(window, word); slices.Equal(window[max(len(window)-len(p.words), 0):], p.words) {
			return true
		}
	}
	return false
}
