package ptx

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"warplab/engine/ir"
)

// Arg is a value that the host passes to a kernel: a number, an array or a struct.
type Arg struct {
	Type ir.Type // of a number, or of an array's elements
	Bits uint64  // a number's, or an array's byte offset in Buffer
	// Loose marks an S64 or F64 that has no width of its own, and takes the parameter's.
	Loose bool

	Buffer         any   // the memory of an array; nil for anything else
	Shape, Strides []int // strides are in bytes

	// Channels is set by Bind for a texture: how many numbers make one of its elements.
	Channels int

	Fields []Arg // of a struct, laid out as C does
}

// Bind checks the arguments against the parameters. It returns one value for
// each of the IR's Params, of which only Buffer, Bits and Channels are set.
func (k *Kernel) Bind(args []Arg) ([]Arg, error) {
	if k.Refusal != nil {
		return nil, k.Refusal
	}
	b := binding{Kernel: k, values: make([]Arg, len(k.Params))}
	if arrays := numbaArrays(k.Symbol); len(arrays) > 0 && len(args) != len(k.parameters) {
		spread, err := spreadArrays(args, arrays)
		if err == nil && len(spread) != len(k.parameters) {
			err = fmt.Errorf("takes %d arguments, but was given %d", len(args)+len(k.parameters)-len(spread), len(args))
		}
		if err != nil {
			return nil, ir.Errorf(ir.LaunchError, ir.Line{}, "%s %v", k.Name, err)
		}
		args, b.strided = spread, true
	}
	if len(args) != len(k.parameters) {
		return nil, ir.Errorf(ir.LaunchError, ir.Line{}, "%s takes %d arguments (%s), but was given %d", k.Name, len(k.parameters), k.Parameters(), len(args))
	}
	for i, p := range k.parameters {
		if err := b.bind(p, args[i]); err != nil {
			return nil, ir.Errorf(ir.LaunchError, ir.Line{}, "argument %d of %s(%s) %v", i+1, k.Name, k.Parameters(), err)
		}
	}
	return b.values, nil
}

// ArgumentName is what messages call the i-th of so many arguments.
func (k *Kernel) ArgumentName(i, count int) string {
	if count == len(k.Names) && k.Names[i] != "" { // Numba's arrays are several parameters each
		return k.Names[i]
	}
	return fmt.Sprintf("arg%d", i+1)
}

// Parameters describes what the kernel takes, such as "float32*, int32".
func (k *Kernel) Parameters() string {
	var list []string
	for _, p := range k.parameters {
		list = append(list, p.String())
	}
	return strings.Join(list, ", ")
}

func (p *parameter) String() string {
	switch {
	case p.texture != nil:
		return "texture " + p.name
	case p.pointer && p.declared != ir.NoType:
		return dtype(p.declared) + "*"
	case p.pointer:
		return "pointer"
	case p.typ == ir.NoType:
		return fmt.Sprintf("struct of %d bytes", p.bytes)
	case p.declared != ir.NoType || p.typ.Float():
		return dtype(p.numberType())
	case p.untyped:
		return fmt.Sprintf("%d-bit value", 8*p.bytes)
	}
	return fmt.Sprintf("%d-bit integer", 8*p.bytes)
}

// dtype is NumPy's name for a type.
func dtype(t ir.Type) string {
	return strings.NewReplacer("u", "uint", "s", "int", "f", "float").Replace(t.String())
}

// numberType is the best that is known of a scalar parameter's type.
func (p *parameter) numberType() ir.Type {
	if !p.pointer && p.declared.Size() == p.bytes {
		return p.declared
	}
	return p.typ
}

func (a Arg) elements() int {
	n := 1
	for _, extent := range a.Shape {
		n *= extent
	}
	return n
}

// dense reports whether an array's elements fill the memory from its first one on, in any order of axes.
func (a Arg) dense() bool {
	span := a.Type.Size()
	for i, stride := range a.Strides {
		if stride <= 0 && a.Shape[i] > 1 {
			return a.elements() == 0
		}
		span += (a.Shape[i] - 1) * stride
	}
	return span == a.elements()*a.Type.Size() || a.elements() == 0
}

type binding struct {
	*Kernel
	values  []Arg
	strided bool // the kernel is told each array's strides
	arrays  int
}

func (b *binding) bind(p *parameter, a Arg) error {
	switch {
	case p.typ == ir.NoType:
		return b.bindStruct(p, a)
	case a.Fields != nil:
		return errors.New("cannot be a tuple")
	case a.Buffer != nil:
		return b.bindArray(p, a)
	case p.texture != nil, p.pointer && (a.Bits != 0 || a.Type.Float()):
		return errors.New("must be an array, not a number")
	}
	bits, err := a.numberAs(p.numberType(), p.untyped && p.declared == ir.NoType)
	b.values[p.pieces[0].index].Bits = bits
	return err
}

// numberAs converts a number as a C call would, unless that would change an integer's value.
func (a Arg) numberAs(t ir.Type, untyped bool) (uint64, error) {
	if untyped && a.Type.Float() {
		t = map[int]ir.Type{1: t, 2: ir.F16, 4: ir.F32, 8: ir.F64}[t.Size()]
	}
	value := constant{a.Type, a.Bits}
	if spare := 64 - 8*a.Type.Size(); a.Type.Signed() {
		value = constant{ir.S64, uint64(int64(a.Bits<<spare) >> spare)}
	}
	if t.Float() {
		return value.rounded(t), nil
	}
	if a.Type.Float() {
		return 0, errors.New("must be an integer, not a float")
	}
	// PTX does not keep a parameter's sign, so either range will do.
	width := 8 * t.Size()
	if n := int64(value.bits); width < 64 && (n >= 1<<width || n < -1<<(width-1) || n < 0 && !a.Type.Signed()) {
		return 0, fmt.Errorf("does not fit in %d bits", width)
	}
	return value.bits & (math.MaxUint64 >> (64 - width)), nil
}

func (b *binding) bindArray(p *parameter, a Arg) error {
	index := p.pieces[0].index
	if b.Params[index].Type.Class() != ir.Class64 || p.typ.Float() || !p.pointer && p.declared != ir.NoType {
		return errors.New("must be a number, not an array")
	}
	if err := b.checkArray(a); err != nil {
		return err
	}
	b.values[index] = Arg{Buffer: a.Buffer, Bits: a.Bits}
	if p.texture != nil {
		return b.bindTexture(p, a)
	}
	if want := p.expectedElement(a.Type); want != ir.NoType {
		return fmt.Errorf("is an array of %s, but the kernel reads it as %s; convert it with .astype(np.%[2]s), or reinterpret it with .view(np.%[2]s)", dtype(a.Type), dtype(want))
	}
	return nil
}

func (b *binding) checkArray(a Arg) error {
	if !b.strided && !a.dense() {
		return errors.New("is a view with gaps or a reversed axis, which a pointer cannot describe; pass a copy")
	}
	if b.arrays++; b.narrow && (b.arrays > narrowArrays || int(a.Bits)+a.elements()*a.Type.Size() > narrowBytes) {
		return fmt.Errorf("is too much for PTX with 32-bit pointers, which can have %d arrays of %d MiB", narrowArrays, narrowBytes>>20)
	}
	return nil
}

// expectedElement gives the type that an array should have had, or NoType if it may have the one it has.
// Bytes can stand for anything. Without a declaration, only a mix-up with NumPy's default types is certain.
func (p *parameter) expectedElement(given ir.Type) ir.Type {
	switch want := p.declared; {
	case given.Size() <= 1:
	case want != ir.NoType && (want.Size() != given.Size() || want.Float() != given.Float()):
		return want
	case want != ir.NoType:
	case p.accessed == ir.F32 && given.Size() == 8, p.accessed == ir.F64 && given == ir.F32,
		p.accessed == ir.S32 && p.byWords && given.Size() == 8:
		return p.accessed
	}
	return ir.NoType
}

// bindTexture takes an array's last axis as its channels if that has 2 or 4 elements, and is not its only one.
func (b *binding) bindTexture(p *parameter, a Arg) error {
	s := p.texture
	channels := s.channels
	if n := len(a.Shape); n > 1 && (a.Shape[n-1] == 2 || a.Shape[n-1] == 4) {
		channels = a.Shape[n-1]
	}
	switch {
	case s.float && a.Type != ir.F32:
		return fmt.Errorf("is a texture that the kernel reads as float32, but holds %s", dtype(a.Type))
	case a.Type.Size() > 4 || a.Type == ir.F16:
		return fmt.Errorf("is a texture, so it must hold float32 or integers of at most 32 bits, not %s", dtype(a.Type))
	case channels < s.channels:
		return fmt.Errorf("is a texture of %d channels, but the kernel reads %d", channels, s.channels)
	}
	b.values[p.pieces[0].index].Channels = channels
	b.values[s.last.Index].Bits = uint64(max(a.elements()/channels-1, 0))
	return nil
}
