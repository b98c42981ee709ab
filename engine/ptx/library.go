package ptx

import (
	"bytes"
	"strings"

	"warplab/engine/ir"
)

// callLibrary lowers a call to a function that the driver or libdevice would supply.
func (l *lowerer) callLibrary(f *function, site callSite) {
	switch name := f.name; {
	case name == "vprintf" && len(site.args) == 2:
		l.printf(f, site)
	case name == "__assertfail" && len(site.args) > 2:
		message := "an assertion failed"
		if condition, known := l.stringAt(l.argument(site.args[0], f.params[0].typ)); known {
			message = "assertion failed: " + condition
		}
		l.fail(message)
	case name == "cudaCGGetIntrinsicHandle":
		l.returns(f, site, 1)
	case name == "cudaCGSynchronize":
		l.emit(ir.Instr{Op: ir.OpGridSync})
		l.returns(f, site, 0)
	case name == "malloc" || name == "free":
		panic(l.errorf("%s is not supported: kernels have no heap here; pass an array instead", name))
	case strings.HasPrefix(name, "cuda") || strings.HasPrefix(name, "__cuda"):
		panic(l.errorf("%s is not supported: a kernel cannot launch kernels or use the CUDA runtime here", name))
	default:
		l.callMath(f, site)
	}
}

func (l *lowerer) returns(f *function, site callSite, value int64) {
	for i, d := range f.results {
		l.giveResult(site.results[i], d.typ, ir.Int(d.typ, value))
	}
}

// stringAt gives the text that a pointer is known to point to.
func (l *lowerer) stringAt(pointer ir.Operand) (string, bool) {
	root, offset := l.trace(pointer)
	if root.Kind != ir.KindAddress {
		return "", false
	}
	data := l.Variables[root.Index].Data
	if offset < 0 || offset >= len(data) || data[0] == 0 {
		return "", false
	}
	return cString(data[offset:]), true
}

func cString(data []byte) string {
	text, _, _ := bytes.Cut(data, []byte{0})
	return string(text)
}

// mathFunction finds one of libdevice's functions by its name for float64, and gives its number of arguments.
func mathFunction(name string) (in ir.Instr, args int) {
	name = strings.Replace(name, "tgamma", "gamma", 1)
	for mode := ir.Sin; mode < ir.NumModes; mode++ {
		if mode.String() == name && mode >= ir.Atan2 {
			return ir.Instr{Op: ir.OpMath, Mode: mode}, 2
		} else if mode.String() == name {
			return ir.Instr{Op: ir.OpMath, Mode: mode}, 1
		}
	}
	if name == "fmod" {
		return ir.Instr{Op: ir.OpRem}, 2
	}
	return ir.Instr{}, 0
}

// callMath lowers __nv_sinf and its kind, which stay calls when clang has no libdevice to link.
func (l *lowerer) callMath(f *function, site callSite) {
	name, library := strings.CutPrefix(f.name, "__nv_")
	t := ir.F64
	if len(f.results) == 1 && f.results[0].bytes() == 4 {
		name, t = strings.TrimSuffix(name, "f"), ir.F32
	}
	in, args := mathFunction(name)
	if !library || args == 0 || len(site.args) != args || len(site.results) != 1 {
		panic(l.errorf("the function %s is called, but not defined in this module", readName(f.name).qualified))
	}
	in.Type = t
	for i, o := range site.args {
		if in.Mode == ir.Ldexp && i == 1 {
			in.Src = append(in.Src, l.argument(o, ir.S32))
		} else {
			in.Src = append(in.Src, l.argument(o, t))
		}
	}
	l.giveResult(site.results[0], t, l.value(in))
}
