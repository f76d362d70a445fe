package oal

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// stringPiece is a run of plain characters, or one of Java's escapes: Unicode, octal or a single character.
var stringPiece = regexp.MustCompile(`([^\\]+)|\\u+([[:xdigit:]]{4})|\\([0-3][0-7]{2}|[0-7]{1,2})|\\(.)`)

// unquote resolves the escapes of a string token. Its opening quote stays, or the parser would take "true" for true.
func unquote(token lexer.Token) (lexer.Token, error) {
	const escapes, escaped = `btnfrs"'\`, "\b\t\n\f\r \"'\\"
	if err := checkEncoding(token); err != nil {
		return token, err
	}
	var units []uint16
	for _, piece := range stringPiece.FindAllStringSubmatch(strings.TrimSuffix(token.Value, `"`), -1) {
		plain, hex, octal, single := piece[1], piece[2], piece[3], piece[4]
		switch {
		case plain != "":
			units = append(units, utf16.Encode([]rune(plain))...)
		case hex != "":
			units = append(units, codeUnit(hex, 16))
		case octal != "":
			units = append(units, codeUnit(octal, 8))
		case strings.Contains(escapes, single):
			units = append(units, uint16(escaped[strings.Index(escapes, single)]))
		default:
			return token, participle.Errorf(token.Pos, `the string has an unknown escape \%s`, single)
		}
	}
	token.Value = string(utf16.Decode(units))
	return token, nil
}

func codeUnit(digits string, base int) uint16 {
	unit, _ := strconv.ParseUint(digits, base, 16) // stringPiece lets only valid digits through.
	return uint16(unit)
}

// unquoted is a string token's text.
func unquoted(token string) string { return token[1:] }

func parseNumber(token string) (int64, error) {
	return strconv.ParseInt(strings.ReplaceAll(strings.TrimRight(token, "lL"), "_", ""), 10, 64)
}
