// Package format writes numbers for people.
package format

import (
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// Integer is a whole number of any kind that the engine counts in.
type Integer interface {
	~int | ~int16 | ~int32 | ~int64 | ~uint32
}

// Count groups the thousands: "1,048,576".
func Count[T Integer](n T) string { return humanize.Comma(int64(n)) }

// Plural is a count with its noun: "1 warp", "2 passes".
func Plural[T Integer](n T, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "s"):
		noun += "es"
	default:
		noun += "s"
	}
	return Count(n) + " " + noun
}

// Conflict names a bank conflict with its article: "a 2-way conflict", "an 8-way conflict".
func Conflict[T Integer](degree T) string {
	article := "a "
	if degree == 8 || degree == 11 || degree == 18 {
		article = "an "
	}
	return article + Count(degree) + "-way conflict"
}

// Digits keeps so many significant digits, and every digit before the point.
func Digits(v float64, digits int) string {
	size := math.Abs(v)
	switch {
	case v == 0:
		return "0"
	case !(size >= 1e-4 && size < 1e15): // NaN too
		return strconv.FormatFloat(v, 'g', digits, 64)
	}
	decimals := max(0, digits-1-int(math.Floor(math.Log10(size))))
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'f', decimals, 64), 64)
	return humanize.Commaf(rounded)
}

// Number keeps three significant digits.
func Number(v float64) string { return Digits(v, 3) }

// Percent writes a share. It never rounds a part to nothing or to the whole.
func Percent(share float64) string {
	switch {
	case share > 0 && share < 0.005:
		return "<1%"
	case share >= 0.995 && share < 1:
		return ">99%"
	}
	return Count(int64(math.Round(100*share))) + "%"
}

// Bytes writes a size in binary units.
func Bytes[T Integer](n T) string {
	if n < 1024 {
		return Plural(n, "byte")
	}
	size, unit := float64(n)/1024, 0
	for ; size >= 1024 && unit < 3; unit++ {
		size /= 1024
	}
	return Number(size) + " " + [...]string{"KiB", "MiB", "GiB", "TiB"}[unit]
}

// Seconds writes a duration with a metric prefix.
func Seconds(s float64) string {
	value, prefix := humanize.ComputeSI(s)
	return Number(value) + " " + prefix + "s"
}

// List joins words: "a, b and c".
func List(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return strings.Join(words, "")
}

// Code prepares a line of source for showing on its own: no indent, and at most 160 characters.
func Code(line string) string {
	return Shorten(strings.Join(strings.Fields(line), " "), 160)
}

// Shorten cuts a text to so many characters, marking the cut.
func Shorten(text string, most int) string {
	for i := range text {
		if most--; most < 0 {
			return text[:i] + "…"
		}
	}
	return text
}
