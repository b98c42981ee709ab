package builtins

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"warplab/dsl/object"
	"warplab/dsl/syntax"
)

func upper(s string) string {
	if !strings.ContainsFunc(s, isNotASCII) {
		return strings.ToUpper(s)
	}
	return cases.Upper(language.Und).String(s)
}

func lower(s string) string {
	if !strings.ContainsFunc(s, isNotASCII) {
		return strings.ToLower(s)
	}
	return cases.Lower(language.Und).String(s)
}

func isCased(c rune) bool { return unicode.IsUpper(c) || unicode.IsLower(c) || unicode.IsTitle(c) }

func title(s string) string {
	inWord := false
	return strings.Map(func(c rune) rune {
		convert := unicode.ToTitle
		if inWord {
			convert = unicode.ToLower
		}
		inWord = isCased(c)
		return convert(c)
	}, s)
}

func capitalize(s string) string {
	for _, c := range s {
		return string(unicode.ToTitle(c)) + lower(s[len(string(c)):])
	}
	return s
}

func swapCase(s string) string {
	var b strings.Builder
	for _, c := range s {
		if unicode.IsLower(c) {
			b.WriteString(upper(string(c)))
		} else {
			b.WriteRune(unicode.ToLower(c))
		}
	}
	return b.String()
}

func caseMethods() []member {
	convert := func(name, doc string, f func(string) string) member {
		return object.Method(name+"()", doc, func(t *thread, s str, _ args) value {
			t.ReserveString(len(s))
			return str(f(string(s)))
		})
	}
	return []member{
		convert("upper", "Returns the text in upper case.", upper),
		convert("lower", "Returns the text in lower case.", lower),
		convert("casefold", "Returns a form in which case does not matter.", func(s string) string { return cases.Fold().String(s) }),
		convert("title", "Starts each word with a capital.", title),
		convert("capitalize", "Starts the text with a capital, and puts the rest in lower case.", capitalize),
		convert("swapcase", "Exchanges upper and lower case.", swapCase),
	}
}

func classMethods() []member {
	test := func(name, what string, holds func(string) bool) member {
		return object.Method(name+"()", "Says whether the text "+what+".", func(_ *thread, s str, _ args) value { return object.Bool(holds(string(s))) })
	}
	all := func(holds func(rune) bool) func(string) bool {
		return func(s string) bool { return s != "" && strings.TrimLeftFunc(s, holds) == "" }
	}
	unchangedBy := func(convert func(string) string) func(string) bool {
		return func(s string) bool { return strings.ContainsFunc(s, isCased) && convert(s) == s }
	}
	isDigit := func(c rune) bool {
		return unicode.IsDigit(c) || strings.ContainsRune("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉①②③④⑤⑥⑦⑧⑨", c)
	}
	isNumeric := func(c rune) bool {
		return unicode.IsNumber(c) || strings.ContainsRune("零一二三四五六七八九十百千万亿", c)
	}
	return []member{
		test("isalpha", "is all letters", all(unicode.IsLetter)),
		test("isdecimal", "is all decimal digits", all(unicode.IsDigit)),
		test("isdigit", "is all digits", all(isDigit)),
		test("isnumeric", "is all numerals", all(isNumeric)),
		test("isalnum", "is all letters and numerals", all(func(c rune) bool { return unicode.IsLetter(c) || unicode.IsNumber(c) })),
		test("isspace", "is all white space", all(isSpace)),
		test("isupper", "has letters, all in upper case", unchangedBy(upper)),
		test("islower", "has letters, all in lower case", unchangedBy(lower)),
		test("istitle", "has words that each start with a capital", unchangedBy(title)),
		test("isascii", "has only ASCII characters", func(s string) bool { return !strings.ContainsFunc(s, isNotASCII) }),
		test("isprintable", "has only printable characters", func(s string) bool { return s == "" || all(unicode.IsPrint)(s) }),
		test("isidentifier", "could be a name", syntax.IsName),
	}
}
