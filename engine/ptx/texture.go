package ptx

import (
	"slices"

	"warplab/engine/ir"
)

// A texture is an array that the host passes: as a parameter for a texture
// object, or after the last parameter for a texture reference.

// A sampler is what fetches need to know about the array behind a texture.
type sampler struct {
	// channels is how many channels of an element the code reads: 1, 2 or 4.
	channels int
	float    bool       // the code reads them as floats
	last     ir.Operand // an extra parameter: the index of the array's last element
}

// A fetch is a texture instruction, which learns its channels once the whole kernel is known.
type fetch struct {
	at      int
	sampler *sampler
}

func (l *lowerer) textureHandle(sym *symbol) ir.Operand {
	if !sym.address.Valid() {
		p := &parameter{name: readName(sym.declaration.name).plain, bytes: 8, typ: ir.U64, pointer: true, declaration: sym.declaration}
		l.parameters = append(l.parameters, p)
		sym.address = l.addPiece(p, p.name, 0, 8, ir.U64)
	}
	return sym.address
}

// samplerOf finds the parameter that a handle came from.
func (l *lowerer) samplerOf(handle ir.Operand) *sampler {
	root, _ := l.trace(handle)
	for _, p := range l.parameters {
		if root.Kind != ir.KindParam || p.typ == ir.NoType || p.pieces[0].index != root.Index {
			continue
		}
		if p.texture == nil {
			last := l.Param(ir.Param{Name: p.name + ".last", Type: ir.S32})
			p.pointer, p.declared, p.texture = true, ir.NoType, &sampler{channels: 1, last: last}
		}
		return p.texture
	}
	if l.lenient {
		return &sampler{last: u32(0)}
	}
	panic(l.errorf("%s is not supported here: a texture must be a texture reference, or a parameter of the kernel", l.in))
}

func (l *lowerer) texture() {
	if !l.has("1d") || !l.has("v4") || len(l.in.operands) != 2 {
		panic(l.errorf("%s is not supported: %s", l.in, textures))
	}
	t, coordinate := l.typ(ir.U32, ir.S32, ir.F32), l.typ(ir.S32, ir.F32)
	address := l.operand(1)
	if address.kind != addressOperand || len(address.items) < 2 {
		panic(l.errorf("%s needs a texture and a coordinate in square brackets", l.in))
	}
	coordinates := l.elements(address.items[len(address.items)-1])
	if len(coordinates) == 0 {
		panic(l.errorf("%s needs a coordinate", l.in))
	}
	handle := l.read(address.items[0], ir.U64)
	s, index := l.samplerOf(handle), l.read(coordinates[0], coordinate)
	restore := l.free()
	if coordinate == ir.F32 { // point sampling, clamped at the ends: CUDA's defaults
		floor := conversion(ir.S32, ir.F32, index)
		floor.Round = ir.Down
		index = l.op(ir.OpMin, ir.S32, l.op(ir.OpMax, ir.S32, l.value(floor), u32(0)), s.last)
	}
	restore()
	s.float = s.float || t == ir.F32
	to := l.pair()
	l.fetches = append(l.fetches, fetch{len(l.Code), s})
	l.results(l.vector(to[0], 4), []ir.Type{t}, ir.Instr{Op: ir.OpTexture, Type: t, Path: ir.PathTexture, Src: []ir.Operand{handle, index}})
	if len(to) == 2 { // the texel is always resident
		l.move(to[1], ir.Pred, ir.Imm(ir.Pred, 1))
	}
}

// sizeFetches drops the channels that nothing reads. PTX always names four, whatever the texture has.
func (l *lowerer) sizeFetches() {
	if len(l.fetches) == 0 {
		return
	}
	live := liveRegisters(&l.Kernel)
	for _, f := range l.fetches {
		for i, d := range l.Code[f.at].Dst {
			if live[d.Index] {
				f.sampler.channels = max(f.sampler.channels, [...]int{1, 2, 4, 4}[i])
			}
		}
	}
	for _, f := range l.fetches {
		l.Code[f.at].Dst = l.Code[f.at].Dst[:f.sampler.channels]
	}
}

// liveRegisters marks the registers that anything but dead arithmetic reads.
func liveRegisters(k *ir.Kernel) []bool {
	live, writers := make([]bool, len(k.Regs)), make([][]*ir.Instr, len(k.Regs))
	var work []*ir.Instr
	for i := range k.Code {
		if in := &k.Code[i]; in.Op.Arithmetic() {
			writers[in.Dst[0].Index] = append(writers[in.Dst[0].Index], in)
		} else {
			work = append(work, in)
		}
	}
	for len(work) > 0 {
		in := work[len(work)-1]
		work = work[:len(work)-1]
		for _, x := range append(slices.Clone(in.Src), in.Guard) {
			if x.Kind == ir.KindReg && !live[x.Index] {
				live[x.Index], work = true, append(work, writers[x.Index]...)
			}
		}
	}
	return live
}

// orderTextures puts texture references in the order of their declarations, after the true parameters.
func (l *lowerer) orderTextures(f *function) {
	slices.SortStableFunc(l.parameters[len(f.params):], func(a, b *parameter) int { return a.declaration.line - b.declaration.line })
}
