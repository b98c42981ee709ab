package ptx

import (
	"encoding/binary"
	"math/bits"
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
	return sym.address
}

func describe(d *declaration) ir.Variable {
	v := ir.Variable{
		Layout: ir.Layout{Name: readName(d.name).plain, Element: d.typ},
		Space:  spaces[d.space], Bytes: d.bytes(), Align: d.alignment(),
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
		if name := v.value.name; name != "" && l.unit.functions[name] == nil {
			panic(l.errorf("%s starts out holding the address of %s, which is not supported; assign it in a kernel", readName(d.name).plain, readName(name).plain))
		}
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

// namedData lists the module's variables, except those that the compiler made for itself.
func (u *unit) namedData() (named []*ir.Variable) {
	for _, d := range u.variables {
		internal := strings.Contains(d.name, "$") || strings.HasPrefix(d.name, "__") || strings.HasPrefix(d.name, "_ZZ") ||
			strings.HasPrefix(d.name, "_ZT") || u.data[d] == nil && strings.HasPrefix(d.name, "_Z")
		if (d.space == "global" || d.space == "const") && !d.extern && d.unsupported == "" && !internal {
			named = append(named, u.allocate(d))
		}
	}
	return named
}
