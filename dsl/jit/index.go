package jit

import (
	"cmp"
	"slices"

	"warplab/dsl/object"
	"warplab/engine/ir"
)

func (c *compiler) getItem(subject, index value) value {
	switch s := subject.(type) {
	case *array:
		view := c.index(s, index)
		if len(view.shape) > 0 {
			return view
		}
		return c.load(view, ir.Instr{})
	case *group:
		if s.kind == tupleKind {
			return c.tupleItem(s, c.present(index))
		} else if s.kind == vectorKind {
			panic(c.refuse("a vector cannot be indexed: use .x, .y, .z and .w"))
		}
	case scalar:
		panic(c.refuse("one %s cannot be indexed: check the number of indices, and that the argument is an array", s.dtype))
	}
	panic(c.refuse("%s cannot be indexed in a kernel", describe(subject)))
}

func (c *compiler) setItem(subject, index, v value) {
	a, ok := subject.(*array)
	if !ok {
		panic(c.refuse("cannot assign to an item of %s: only arrays change, so use cuda.local.array or an array argument", describe(subject)))
	}
	switch view := c.index(a, index); {
	case len(view.shape) == 0:
		c.store(view, v)
	case typeOf(v).Kind == Array || isGroup(v, tupleKind):
		if !isGroup(v, tupleKind) {
			c.unportable("copy the elements in a loop")
		}
		c.library("assign_all", view, v)
	default:
		c.library("array_fill", view, v)
	}
}

func (c *compiler) tupleItem(t *group, index value) value {
	if slice, ok := asGroup(index, sliceKind); ok {
		return c.tupleSlice(t, slice)
	}
	i, n := c.cast(c.whole(index, "an index"), i64), len(t.items)
	if at := int(i.host().Int()); i.known() && at >= -n && at < n {
		return notLiteral(t.items[(at+n)%n])
	} else if i.known() || n == 0 {
		panic(c.refuse("the index is out of range for a tuple of %s", object.Count(n, "item")))
	}
	pattern := t.items[0]
	for _, item := range t.items[1:] {
		if pattern = unify(pattern, item); describe(item) != describe(t.items[0]) {
			panic(c.refuse("a %s mixes types, so it takes only constant indices and no loop: give its items one type", describe(t)))
		}
	}
	if _, bad := pattern.(conflict); bad {
		panic(c.refuse("a %s takes only constant indices", describe(t)))
	}
	i = c.checkedIndices("the tuple", []scalar{i}, []scalar{integer(n)})[0]
	chosen := scalarsOf(c.conform(t.items[0], pattern))
	for at, item := range t.items[1:] {
		here := c.compare(object.Eq, i, integer(at+1))
		for part, s := range scalarsOf(c.conform(item, pattern)) {
			if s.op != chosen[part].op {
				chosen[part] = c.choice(here, s, chosen[part])
			}
		}
	}
	return mapScalars(pattern, func(scalar) (next scalar) {
		next, chosen = chosen[0], chosen[1:]
		return scalar{dtype: next.dtype, op: next.op}
	})
}

func (c *compiler) tupleSlice(t, slice *group) value {
	start, count, step := c.sliceBounds(slice, integer(len(t.items)))
	out := newGroup(tupleKind)
	for i := range c.constantInt(count, "a slice of a tuple") {
		out.items = append(out.items, c.tupleItem(t, c.add(start, c.scale(integer(i), step))))
	}
	return out
}

func (c *compiler) sliceBounds(slice *group, length scalar) (start, count, step scalar) {
	args := []value{none, none, integer(1), length}
	for i, part := range slice.items {
		if !isNone(part) {
			args[i] = c.cast(c.whole(part, "a part of a slice"), i64)
		}
	}
	bounds := scalarsOf(c.library("slice_bounds", args...))
	return bounds[0], bounds[1], args[2].(scalar)
}

// index returns the view that a subscript selects. That of one element has no axes.
func (c *compiler) index(a *array, index value) *array {
	view := &array{Element: a.Element, name: a.name, space: a.space, layout: Strided, origins: a.origins}
	var picked, extents, steps []scalar
	offset, axis := typed(i32, 0), 0
	parts := c.expandIndex(a, c.present(index))
	for _, part := range parts {
		if isNone(part) {
			view.shape, view.strides = append(view.shape, integer(1)), append(view.strides, integer(0))
			continue
		}
		length, stride := a.shape[axis], a.strides[axis]
		axis++
		if slice, ok := asGroup(part, sliceKind); ok {
			start, count, step := c.sliceBounds(slice, length)
			offset = c.advance(offset, start, stride)
			view.shape, view.strides = append(view.shape, count), append(view.strides, c.scale(stride, step))
		} else {
			picked, extents, steps = append(picked, c.arrayIndex(part)), append(extents, length), append(steps, stride)
		}
	}
	for i, at := range c.checkedIndices(cmp.Or(a.name, "the array"), picked, extents) {
		offset = c.advance(offset, at, steps[i])
	}
	view.base = c.address(a, offset)
	if a.layout == RowMajor && staysDense(parts) {
		view.layout = RowMajor
	}
	return view
}

// advance adds index * stride to an offset. That has 32 bits, which is enough
// for an index that has been checked.
func (c *compiler) advance(offset, index, stride scalar) scalar {
	return c.add(offset, c.scale(c.cast(index, i32), c.cast(stride, i32)))
}

// address locates the element at an offset from an array's first.
func (c *compiler) address(a *array, offset scalar) scalar {
	size := typed(i32, int64(a.Size()))
	if offset.is(0) || a.base.dtype == u32 {
		return c.add(a.base, c.cast(c.scale(offset, size), a.base.dtype))
	}
	return c.emit(u64, ir.Instr{Op: ir.OpMadWide, Type: ir.S32, Flags: ir.NoWrap}, offset, size, a.base)
}

func (c *compiler) arrayIndex(v value) scalar {
	if typeOf(v).Kind == Array {
		panic(c.refuse("a kernel cannot index with an array: take one element of it, as in a[indices[i]]"))
	}
	i := c.whole(v, "an index")
	if i.dtype == boolean {
		panic(c.refuse("an index must be an integer, not bool: convert it with int(x)"))
	}
	return c.cast(i, widest(i.dtype))
}

var wholeAxis = newGroup(sliceKind, none, none, none)

// expandIndex gives every axis its own part of the subscript.
func (c *compiler) expandIndex(a *array, index value) []value {
	parts := []value{index}
	if t, ok := asGroup(index, tupleKind); ok {
		parts = t.items
	}
	isEllipsis := func(v value) bool { return identical(v, static{object.Ellipsis}) }
	missing := len(a.shape)
	for _, part := range parts {
		if !isNone(part) && !isEllipsis(part) {
			missing--
		}
	}
	if missing < 0 {
		panic(c.refuse("%s is a %s, but has %d indices here", a.name, describe(a), len(a.shape)-missing))
	}
	rest := slices.Repeat([]value{wholeAxis}, missing)
	at := slices.IndexFunc(parts, isEllipsis)
	if at < 0 {
		return slices.Concat(parts, rest)
	} else if slices.ContainsFunc(parts[at+1:], isEllipsis) {
		panic(c.refuse("a subscript can have only one '...'"))
	}
	return slices.Concat(parts[:at], rest, parts[at+1:])
}

// staysDense reports whether a subscript keeps a row-major array so: after its
// first slice, which has no step, it takes whole axes.
func staysDense(parts []value) bool {
	sliced := false
	for _, part := range parts {
		slice, ok := asGroup(part, sliceKind)
		if ok && !isNone(slice.items[2]) || sliced && !(ok && isNone(slice.items[0]) && isNone(slice.items[1])) {
			return false
		}
		sliced = sliced || ok
	}
	return true
}

// checkedIndices checks indices against their axes, and counts negative ones
// from the end. Neither costs anything, since the same kernel in C does neither.
func (c *compiler) checkedIndices(name string, indices, extents []scalar) []scalar {
	if len(indices) == 0 {
		return nil
	}
	check := ir.Instr{Op: ir.OpCheck, Type: ir.S64, Flags: ir.Free, Aux: c.text(name)}
	for i := range indices {
		check.Src = append(check.Src, indices[i].op, extents[i].op)
	}
	c.Emit(check)
	wrapped := make([]scalar, len(indices))
	c.free(func() {
		for i, index := range indices {
			wrapped[i] = c.cast(index, i64)
			if negative := c.compare(object.Lt, index, typed(index.dtype, 0)); index.dtype.IsSigned() && !negative.is(0) {
				wrapped[i] = c.choice(negative, c.add(index, extents[i]), index)
			}
		}
	})
	return wrapped
}

// element returns the view of the one element that a subscript must select.
func (c *compiler) element(subject, index value, function string) *array {
	a := c.array(subject, "the first argument of "+function)
	view := c.index(a, index)
	if len(view.shape) > 0 {
		panic(c.refuse("%s needs an index for each axis of this %s, as a tuple such as (i, j)", function, describe(a)))
	}
	return view
}

func (c *compiler) array(v value, role string) *array {
	a, ok := c.present(v).(*array)
	if !ok {
		panic(c.refuse("%s must be an array, not %s", role, describe(v)))
	}
	return a
}

// accessWidth is how many of an element's components one instruction moves.
// Numba aligns a complex number only as its parts.
func accessWidth(e Element) int {
	if e.Complex || e.Lanes < 2 || e.Lanes == 3 {
		return 1
	}
	const widestAccess = 16
	return min(e.Lanes, widestAccess/e.DType.Size())
}

// load reads the element at a view's base. in holds any modifiers.
func (c *compiler) load(at *array, in ir.Instr) value {
	stored := at.DType
	if stored == boolean {
		stored = u8
	}
	parts := make([]scalar, max(at.Lanes, 1))
	for i := range parts {
		parts[i] = scalar{dtype: stored, op: c.Reg(registerTypes[stored])}
	}
	in.Op, in.Type, in.Space = ir.OpLoad, stored.InMemory(), at.space
	for chunk := range slices.Chunk(parts, accessWidth(at.Element)) {
		in.Dst, in.Src = operands(chunk), []ir.Operand{at.base.op}
		c.Emit(in)
		in.Offset += int32(in.Bytes())
	}
	parts[0] = c.cast(parts[0], at.DType)
	return at.assemble(parts)
}

func (c *compiler) store(at *array, v value) {
	c.noteWrite(at)
	parts := scalarsOf(c.toElement(v, at.Element))
	if at.DType == boolean {
		parts[0] = c.cast(parts[0], u8)
	}
	in := ir.Instr{Op: ir.OpStore, Type: at.DType.InMemory(), Space: at.space}
	for chunk := range slices.Chunk(parts, accessWidth(at.Element)) {
		in.Src = append([]ir.Operand{at.base.op}, operands(chunk)...)
		c.Emit(in)
		in.Offset += int32(in.Bytes())
	}
}

func (c *compiler) noteWrite(a *array) {
	c.written |= a.origins
	if a.space == ir.Constant {
		panic(c.refuse("%s is a constant, copied when the kernel was compiled: to change an array, pass it as an argument", a.name))
	}
}
