package numpy

import (
	"slices"
	"strings"
	"unicode"

	nd "warplab/dsl/ndarray"
)

// A term is an operand of einsum, with a distinct letter for each axis.
type term struct {
	x       *nd.Array
	letters string
}

// einsum multiplies the terms from left to right, summing over each letter as soon as nothing later needs it.
func einsum(t *thread, a args) value {
	formula, arrays := strings.ReplaceAll(t.Text(a[0]), " ", ""), arraysOf(t, a[1])
	inputs, output, explicit := strings.Cut(formula, "->")
	names := strings.Split(inputs, ",")
	if strings.ContainsFunc(strings.Join(names, "")+output, func(r rune) bool { return r > 'z' || !unicode.IsLetter(r) }) {
		panic(unsupported("an einsum formula with anything but letters, commas and '->'"))
	}
	require(len(names) == len(arrays), "the einsum formula has %d terms, but there are %d operands", len(names), len(arrays))
	if !explicit {
		once := keepLetters(strings.Join(names, ""), func(c rune) bool { return strings.Count(inputs, string(c)) == 1 })
		output = string(slices.Sorted(slices.Values([]byte(once))))
	}
	for _, c := range output {
		require(strings.Count(output, string(c)) == 1 && strings.ContainsRune(inputs, c),
			"each output subscript of einsum must appear once, and in an input too, unlike '%c'", c)
	}
	d := nd.Bool
	for _, x := range arrays {
		d = nd.Promote(d, x.DType)
	}
	result := newTerm(cast(t, arrays[0], d), names[0])
	for i := 1; i < len(arrays); i++ {
		result = result.times(t, newTerm(cast(t, arrays[i], d), names[i]), output+strings.Join(names[i+1:], ""))
	}
	return unbox(result.sumTo(t, output).arrange(output))
}

func keepLetters(letters string, keep func(rune) bool) string {
	return string(slices.DeleteFunc([]rune(letters), func(c rune) bool { return !keep(c) }))
}

// newTerm takes the diagonal wherever a letter repeats.
func newTerm(x *nd.Array, letters string) term {
	require(len(letters) == x.NDim(), "the einsum term '%s' does not match an operand with %d axes", letters, x.NDim())
	for i := range len(letters) {
		if j := strings.LastIndexByte(letters, letters[i]); j != i {
			require(x.Shape[i] == x.Shape[j], "the axes that einsum calls '%c' differ in length", letters[i])
			return newTerm(diagonal(x, 0, i, j), letters[:i]+letters[i+1:j]+letters[j+1:]+letters[i:i+1])
		}
	}
	return term{x, letters}
}

func (p term) axes(letters string) []int {
	axes := make([]int, len(letters))
	for i := range axes {
		axes[i] = strings.IndexByte(p.letters, letters[i])
	}
	return axes
}

func (p term) arrange(letters string) *nd.Array { return p.x.Transpose(p.axes(letters)) }
func (p term) shape(letters string) []int       { return nd.Permute(p.x.Shape, p.axes(letters)) }

func (p term) sumTo(t *thread, needed string) term {
	kept := keepLetters(p.letters, func(c rune) bool { return strings.ContainsRune(needed, c) })
	if kept == p.letters {
		return p
	}
	return term{reduction{axis: intTuple(otherAxes(p.x, p.axes(kept))), dtype: DType(p.x.DType)}.fold(t, nd.Add, p.x), kept}
}

// times contracts two terms as a stack of matrix products.
func (p term) times(t *thread, q term, needed string) term {
	p, q = p.sumTo(t, needed+q.letters), q.sumTo(t, needed+p.letters)
	in := strings.ContainsRune
	stack := keepLetters(p.letters, func(c rune) bool { return in(q.letters, c) && in(needed, c) })
	inner := keepLetters(p.letters, func(c rune) bool { return in(q.letters, c) && !in(needed, c) })
	rows := keepLetters(p.letters, func(c rune) bool { return !in(q.letters, c) })
	columns := keepLetters(q.letters, func(c rune) bool { return !in(p.letters, c) })
	require(slices.Equal(p.shape(stack+inner), q.shape(stack+inner)), "the axes that einsum calls '%s' differ in length", stack+inner)
	count, depth := nd.Count(p.shape(stack)), nd.Count(p.shape(inner))
	x := reshaped(t, p.arrange(stack+rows+inner), count, nd.Count(p.shape(rows)), depth)
	y := reshaped(t, q.arrange(stack+inner+columns), count, depth, nd.Count(q.shape(columns)))
	shape := slices.Concat(p.shape(stack+rows), q.shape(columns))
	if depth == 1 {
		return term{reshaped(t, calc(t, nd.Multiply, Wrap(x), Wrap(y)).(*Array).Array, shape...), stack + rows + columns}
	}
	return term{reshaped(t, matmul(t, x, y), shape...), stack + rows + columns}
}
