// Package ptx turns NVIDIA's virtual instruction set into the engine's own.
//
// It works in two stages. The parser reads the text into declarations and
// statements without knowing any instruction. Lowering then walks each entry
// point, inlines what it calls, and looks each instruction up in one table.
// Whatever it does not understand, down to a single modifier, it refuses by
// name and line.
package ptx

import (
	"slices"
	"strings"

	"warplab/engine/ir"
)

// Limits on a module.
const (
	MaxSourceBytes  = 32 << 20
	MaxDataBytes    = 256 << 20 // all .global and .const variables together
	MaxInstructions = 500_000   // all kernels together, with calls inlined
)

// Module is one PTX text, ready to compile.
type Module struct {
	Kernels []*Kernel
	// Variables are the .const and .global variables that the program names.
	// Every kernel shares their Data, which the host may change between launches.
	Variables []*ir.Variable
	// Fragment holds the instructions of a text that has no entry point. They can
	// be counted, but not run.
	Fragment *ir.Kernel

	PTX      string
	Warnings string // from the compiler that made the PTX, if one was run
}

// Kernel is an entry point. Its Name is the plain one, without namespace or types.
type Kernel struct {
	*ir.Kernel
	Symbol    string // as the PTX spells it
	Signature string // as C++ does, if the symbol is mangled
	// Names has the name of each parameter, or "" where the PTX only numbers it.
	Names []string
	// Refusal says why the kernel cannot run, in a module whose other kernels can.
	Refusal error

	qualified  string
	parameters []*parameter
	// narrow says that pointers have 32 bits.
	narrow bool
}

// Source is the program that a compiler made the PTX from.
type Source struct {
	Name  string // as tracebacks name it
	File  string // the last element of its path in .file directives
	Text  string
	First int // the number of its first line, in .loc directives too; 0 means 1
}

// Parse reads a module. Errors, listings and profiles point at lines of the PTX.
func Parse(name, text string) (*Module, error) { return ParseCompiled(name, text, nil) }

// ParseCompiled reads a module whose .loc directives point into source, if that is not nil.
func ParseCompiled(name, text string, source *Source) (m *Module, err error) {
	if len(text) > MaxSourceBytes {
		return nil, ir.Errorf(ir.LimitExceeded, ir.Line{}, "%s is longer than %d MiB", name, MaxSourceBytes>>20)
	}
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *ir.Error:
			m, err = nil, failure
		default:
			panic(failure)
		}
	}()
	text = Normalise(text)
	u := parse(text, splitLines(name, text, 1))
	u.link(source)
	m = &Module{PTX: text}
	for _, f := range u.order {
		if f.entry && f.body != nil {
			m.Kernels = append(m.Kernels, u.lowerOrRefuse(f))
		}
	}
	if len(m.Kernels) > 0 && !slices.ContainsFunc(m.Kernels, func(k *Kernel) bool { return k.Refusal == nil }) {
		return nil, m.Kernels[0].Refusal
	}
	if len(m.Kernels) == 0 {
		m.Fragment = u.lowerFragment()
	} else if first := u.loose.firstInstruction(); first != nil {
		panic(u.errorAt(first.line, "%s stands outside any function", first.opcode))
	}
	m.Variables = u.namedData()
	return m, nil
}

// lowerOrRefuse keeps a kernel's CompileError from its neighbours.
func (u *unit) lowerOrRefuse(f *function) (k *Kernel) {
	defer func() {
		failure := recover()
		if refusal, ok := failure.(*ir.Error); ok && refusal.Kind == ir.CompileError {
			name := readName(f.name)
			k = &Kernel{Kernel: &ir.Kernel{Name: name.plain}, Symbol: f.name, Signature: name.signature, qualified: name.qualified, Refusal: refusal}
		} else if failure != nil {
			panic(failure)
		}
	}()
	return u.lowerKernel(f)
}

var editorMarks = strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n", "\u00a0", " ", "\x00", "")

// Normalise undoes what editors and web pages do to text.
func Normalise(text string) string { return editorMarks.Replace(text) }

func splitLines(name, text string, first int) []ir.Line {
	texts := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	lines := make([]ir.Line, len(texts))
	for i, t := range texts {
		lines[i] = ir.Line{File: name, Number: first + i, Text: t}
	}
	return lines
}

// Find returns the kernel with a name, which may be plain ("sum"), qualified
// ("lib::sum<float, 256>"), a whole signature, or the mangled symbol.
func (m *Module) Find(name string) (*Kernel, error) {
	squeeze := func(s string) string { return strings.ReplaceAll(s, " ", "") }
	for _, spelling := range []func(*Kernel) string{
		func(k *Kernel) string { return k.Symbol },
		func(k *Kernel) string { return k.Signature },
		func(k *Kernel) string { return k.qualified },
		func(k *Kernel) string { return strings.Split(k.qualified, "<")[0] },
		func(k *Kernel) string { return k.qualified[max(strings.Index(k.qualified, k.Name+"<"), 0):] },
		func(k *Kernel) string { return k.Name },
	} {
		found := slices.DeleteFunc(slices.Clone(m.Kernels), func(k *Kernel) bool { return squeeze(spelling(k)) != squeeze(name) })
		if len(found) == 1 {
			return found[0], nil
		}
		if len(found) > 1 {
			return nil, ir.Errorf(ir.CompileError, ir.Line{}, "%q names %d kernels; ask for one of %s", name, len(found), m.list(found))
		}
	}
	if len(m.Kernels) == 0 {
		return nil, ir.Errorf(ir.CompileError, ir.Line{}, "there is no kernel %q: this PTX has no .entry", name)
	}
	return nil, ir.Errorf(ir.CompileError, ir.Line{}, "there is no kernel %q; there is %s", name, m.list(m.Kernels))
}

// Key is the shortest name by which Find gives the kernel.
func (m *Module) Key(k *Kernel) string {
	for _, spelling := range []func(*Kernel) string{
		func(k *Kernel) string { return k.Name },
		func(k *Kernel) string { return k.qualified },
		func(k *Kernel) string { return k.Signature },
	} {
		if !slices.ContainsFunc(m.Kernels, func(other *Kernel) bool { return other != k && spelling(other) == spelling(k) }) {
			return spelling(k)
		}
	}
	return k.Symbol
}

func (m *Module) list(kernels []*Kernel) string {
	const most = 20
	var names []string
	for _, k := range kernels[:min(len(kernels), most)] {
		names = append(names, `"`+m.Key(k)+`"`)
	}
	if len(kernels) > most {
		names = append(names, "...")
	}
	return strings.Join(names, ", ")
}
