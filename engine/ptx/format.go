package ptx

import (
	"encoding/binary"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// A directive is some text of a C format, and the conversion that follows it, if verb is not 0.
type directive struct {
	text                          string
	flags, width, precision, size string // the precision keeps its dot
	verb                          byte
}

var conversionPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`%([-+ #0]*)(\*|\d{0,4})(\.(?:\*|\d{0,4}))?(hh|h|ll|l|z|j|t)?([diouxXcspeEfFgGaA%])`)
})

func parseFormat(format string) (directives []directive) {
	for {
		at := conversionPattern().FindStringIndex(format)
		if at == nil {
			return append(directives, directive{text: format})
		}
		m := conversionPattern().FindStringSubmatch(format[at[0]:at[1]])
		directives = append(directives, directive{format[:at[0]], m[1], m[2], m[3], m[4], m[5][0]})
		format = format[at[1]:]
	}
}

// An argumentSpan is where one argument lies in printf's buffer. Each is aligned to its size.
type argumentSpan struct{ offset, bytes int }

func argumentsOf(format []directive) (spans []argumentSpan) {
	end := 0
	add := func(bytes int) {
		offset := (end + bytes - 1) / bytes * bytes
		spans, end = append(spans, argumentSpan{offset, bytes}), offset+bytes
	}
	for _, d := range format {
		for range strings.Count(d.width+d.precision, "*") {
			add(4)
		}
		switch {
		case d.verb == 0 || d.verb == '%':
		case strings.IndexByte("diouxXc", d.verb) >= 0 && (d.size == "" || d.size[0] == 'h'):
			add(4)
		default:
			add(8)
		}
	}
	return spans
}

// render prints as C does. readString follows a pointer.
func render(format []directive, memory []byte, readString func(uint64) string) string {
	spans := argumentsOf(format)
	next := func() uint64 {
		var word [8]byte
		copy(word[:spans[0].bytes], memory[min(spans[0].offset, len(memory)):])
		spans = spans[1:]
		return binary.LittleEndian.Uint64(word[:])
	}
	const widest = 9999
	var out strings.Builder
	for _, d := range format {
		out.WriteString(d.text)
		if d.width == "*" {
			d.width = strconv.Itoa(int(min(max(int32(next()), -widest), widest)))
		}
		if d.precision == ".*" {
			if d.precision = "." + strconv.Itoa(int(min(int32(next()), widest))); d.precision[1] == '-' {
				d.precision = ""
			}
		}
		switch d.verb {
		case 0:
		case '%':
			out.WriteByte('%')
		default:
			out.WriteString(d.convert(next(), readString))
		}
	}
	return out.String()
}

func (d directive) convert(bits uint64, readString func(uint64) string) string {
	switch d.verb {
	case 'c':
		return d.pad("", string([]byte{byte(bits)}), false)
	case 's':
		text := readString(bits)
		return d.pad("", text[:min(len(text), d.digits(len(text)))], false)
	case 'p':
		if bits == 0 {
			return d.pad("", "(nil)", false)
		}
		return d.pad("0x", strconv.FormatUint(bits, 16), true)
	case 'd', 'i', 'u', 'o', 'x', 'X':
		return d.integer(bits)
	}
	return d.float(math.Float64frombits(bits))
}

func (d directive) has(flag string) bool { return strings.Contains(d.flags, flag) }

// digits is the precision, or the given default.
func (d directive) digits(otherwise int) int {
	if d.precision == "" {
		return otherwise
	}
	n, _ := strconv.Atoi(d.precision[1:]) // a lone dot means 0
	return n
}

func (d directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has("+"):
		return "+"
	case d.has(" "):
		return " "
	}
	return ""
}

// pad fills the width, with zeros after the prefix if the flags ask and zeros allows.
func (d directive) pad(prefix, body string, zeros bool) string {
	width, _ := strconv.Atoi(d.width)
	missing := max(max(width, -width)-len(prefix)-len(body), 0)
	if d.verb >= 'A' && d.verb <= 'Z' {
		prefix, body = strings.ToUpper(prefix), strings.ToUpper(body)
	}
	switch {
	case width < 0 || d.has("-"):
		return prefix + body + strings.Repeat(" ", missing)
	case zeros && d.has("0"):
		return prefix + strings.Repeat("0", missing) + body
	}
	return strings.Repeat(" ", missing) + prefix + body
}

func (d directive) integer(bits uint64) string {
	spare := map[string]int{"hh": 56, "h": 48, "": 32}[d.size]
	bits = bits << spare >> spare
	prefix, base := "", 10
	switch d.verb {
	case 'd', 'i':
		signed := int64(bits<<spare) >> spare
		if prefix = d.sign(signed < 0); signed < 0 {
			bits = uint64(-signed)
		}
	case 'o':
		base = 8
	case 'x', 'X':
		if base = 16; d.has("#") && bits != 0 {
			prefix = "0x"
		}
	}
	body := strings.TrimPrefix(strconv.FormatUint(bits, base), "0")
	zeros := max(d.digits(1)-len(body), 0)
	if d.verb == 'o' && d.has("#") {
		zeros = max(zeros, 1)
	}
	return d.pad(prefix, strings.Repeat("0", zeros)+body, d.precision == "")
}

func (d directive) float(x float64) string {
	sign, verb := d.sign(math.Signbit(x)), d.verb|0x20
	switch x = math.Abs(x); {
	case math.IsNaN(x):
		return d.pad(sign, "nan", false)
	case math.IsInf(x, 0):
		return d.pad(sign, "inf", false)
	case verb == 'a': // Go pads the exponent to two digits
		body := strings.NewReplacer("p+0", "p+", "p-0", "p-").Replace(strconv.FormatFloat(x, 'x', d.digits(-1), 64))
		return d.pad(sign+"0x", body[2:], true)
	}
	spec := "%.*" + string(verb)
	if d.has("#") {
		spec = "%#" + spec[1:]
	}
	return d.pad(sign, fmt.Sprintf(spec, d.digits(6), x), true)
}
