package ptx

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"strings"

	"warplab/engine/ir"
)

var spaces = map[string]ir.Space{
	"global": ir.Global, "shared": ir.Shared, "shared::cta": ir.Shared, "local": ir.Local, "const": ir.Constant,
}

// addressOf gives a variable's address in its own space. Only variables that the kernel uses take up memory.
func (l *lowerer) addressOf(sym *symbol) ir.Operand {
	d := sym.declaration
	if d.space != "local" { // each call has its own locals, but shares all else
		sym = l.moduleSymbol(d)
	} else if l.recursion != nil && l.unit.globals[d.name] != d {
		return l.localAddress(sym)
	}
	if sym.address.Valid() {
		return sym.address
	}
	v := describe(d)
	switch {
	case v.Space == ir.Global || v.Space == ir.Constant:
		v = *l.data(d)
	case v.Space == ir.Shared && d.extern:
		v.Dynamic, v.Bytes, v.Shape = true, 0, nil
	}
	sym.address = l.Variable(v)
	if strings.HasSuffix(d.name, "__errcode__") {
		l.errorCode = sym.address
	}
	return sym.address
}

// orderVariables puts variables in the order of their declarations, as ptxas
// lays them out, and not of their first use. That decides their banks.
func (l *lowerer) orderVariables() {
	declared, order := make([]int, len(l.Variables)), make([]int, len(l.Variables))
	for i := range order {
		declared[i], order[i] = math.MaxInt, i
	}
	for d, sym := range l.module {
		if sym.address.Kind == ir.KindAddress {
			declared[sym.address.Index] = d.number
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(declared[a], declared[b]) })
	old, moved := slices.Clone(l.Variables), make([]int32, len(order))
	for to, from := range order {
		l.Variables[to], moved[from] = old[from], int32(to)
	}
	for i := range l.Code {
		in := &l.Code[i]
		in.Src = slices.Clone(in.Src) // instructions may share their sources
		for j, x := range in.Src {
			if x.Kind == ir.KindAddress {
				in.Src[j].Index = moved[x.Index]
			}
		}
	}
}

func describe(d *declaration) ir.Variable {
	v := ir.Variable{
		Name: readName(d.name).plain, Element: d.typ,
		Space: spaces[d.space], Bytes: d.bytes(), Align: d.alignment(),
	}
	if len(d.shape) > 1 && d.vector == 1 {
		v.Shape = d.shape
	}
	return v
}

// data gives the memory of a .global or .const variable, which all kernels share.
func (l *lowerer) data(d *declaration) *ir.Variable {
	if d.extern && !l.lenient {
		panic(l.errorf("%s is .extern, and nothing here defines it", readName(d.name).plain))
	}
	for _, v := range d.values {
		name := v.value.name
		if name == "" || l.unit.functions[name] != nil || l.lenient {
			continue
		}
		target := l.unit.globals[name]
		if target == nil || target.space != "global" && target.space != "const" || d.typ.Size() != 8 && len(v.value.items) == 0 {
			panic(l.errorf("%s cannot start out holding the address of %s: that takes 64 bits, and a .global or .const variable", d.name, name))
		}
		l.facts.learn(l.facts.pointedTo, target)
	}
	return l.unit.allocate(d)
}

func (u *unit) allocate(d *declaration) *ir.Variable {
	if v := u.data[d]; v != nil {
		return v
	}
	v := describe(d)
	if u.dataBytes += v.Bytes; u.dataBytes > MaxDataBytes {
		panic(ir.Errorf(ir.LimitExceeded, u.ptxLines[d.line-1], "with %s, the module's variables take more than %d MiB; pass an array instead", v.Name, MaxDataBytes>>20))
	}
	v.Data = make([]byte, v.Bytes)
	for _, initial := range d.values {
		o := initial.value
		x := o.value.as(d.typ)
		if f := u.functions[o.name]; f != nil {
			x = uint64(f.id)
		} else if target := u.globals[o.name]; target != nil {
			x = uint64(placeholder(target, o.component == "generic"))<<32 | uint64(uint32(x))
		}
		if len(o.items) > 0 {
			x >>= bits.TrailingZeros64(o.items[0].value.bits)
		}
		var word [8]byte
		binary.LittleEndian.PutUint64(word[:], x)
		copy(v.Data[initial.index*d.typ.Size():], word[:d.typ.Size()])
	}
	u.data[d] = &v
	return &v
}

// A variable has no address until a launch, so an initialiser holds a placeholder
// for it in its high word, and the offset in its low one. As a float64 that is a
// signalling NaN, which no arithmetic makes.
func placeholder(target *declaration, generic bool) uint32 {
	word := 0xfff10000 + 2*uint32(target.number)
	if generic && target.space == "const" {
		word++
	}
	return word
}

// resolve replaces a placeholder that a load has just put in a register.
func (l *lowerer) resolve(loaded operand) {
	if len(l.facts.pointedTo) == 0 || loaded.sink() {
		return
	}
	defer l.free()()
	l.spend(len(l.unit.variables))
	x := l.read(loaded, ir.U64)
	high, offset := l.op(ir.OpHigh, ir.U32, x), l.value(conversion(ir.S64, ir.S32, l.op(ir.OpLow, ir.U32, x)))
	for _, target := range l.unit.variables {
		if !l.facts.pointedTo[target] {
			continue
		}
		address := l.op(ir.OpAdd, ir.U64, l.resize(l.addressOf(l.moduleSymbol(target)), ir.U64), offset)
		x = l.op(ir.OpSelect, ir.U64, address, x, l.test(ir.Eq, ir.U32, high, u32(int(placeholder(target, false)))))
		if target.space == "const" {
			address = l.op(ir.OpAdd, ir.U64, address, window(ir.Constant, ir.U64))
			x = l.op(ir.OpSelect, ir.U64, address, x, l.test(ir.Eq, ir.U32, high, u32(int(placeholder(target, true)))))
		}
	}
	l.move(loaded, ir.U64, x)
}

// namedData lists the module's variables, except those that the compiler made for itself.
func (u *unit) namedData() (named []*ir.Variable) {
	for _, d := range u.variables {
		internal := strings.Contains(d.name, "$") || strings.HasPrefix(d.name, "__") || strings.HasPrefix(d.name, "_ZZ") ||
			strings.HasPrefix(d.name, "_ZT") || strings.HasPrefix(d.name, "_Z") && (u.data[d] == nil || strings.HasSuffix(d.name, "__"))
		if (d.space == "global" || d.space == "const") && !d.extern && d.unsupported == "" && !internal {
			named = append(named, u.allocate(d))
		}
	}
	return named
}
