package lab

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"warplab/dsl/cell"
	"warplab/dsl/ndarray"
	"warplab/dsl/numpy"
	"warplab/dsl/object"
	"warplab/engine/arch"
	"warplab/engine/cudac"
	"warplab/engine/ir"
	"warplab/engine/isa"
	"warplab/engine/ptx"
	"warplab/plots"
)

// moduleValue is a loaded PTX or CUDA C text.
type moduleValue struct {
	*ptx.Module
	kernels []*ptxKernel
}

var moduleType = object.NewType("CudaModule", `The kernels of a PTX or CUDA C text, by name: module["saxpy"].

A __constant__ or __device__ variable is an array under its name, which you can read and fill.`)

var loadPTXFunc = object.Func("load_ptx(path)", `Reads a PTX file, and returns its kernels by name.

    saxpy = load_ptx("saxpy.ptx")["saxpy"]

A cell that starts with %%ptx or %%cuda defines its kernels by name instead.`,
	func(t *object.Thread, a object.Args) object.Value {
		path := t.Text(a[0])
		if strings.Contains(path, "\n") {
			panic(object.ValueError.Errorf("load_ptx() takes a file's name; for PTX text, use a cell that starts with %%%%ptx"))
		}
		m, err := ptx.Parse(path, string(t.ReadFile(path)))
		Check(t, err, "<ptx>")
		return newModule(t, m)
	})

func init() {
	moduleType.Define(
		object.Getter("ptx", "The PTX text.", func(_ *object.Thread, m *moduleValue) object.Value {
			return object.Str(strings.ToValidUTF8(m.PTX, "\uFFFD"))
		}),
		object.Getter("mix", "For a fragment with no entry point, its instructions by kind; otherwise None.",
			func(t *object.Thread, m *moduleValue) object.Value {
				if m.Fragment == nil {
					return object.None
				}
				return mixOf(CurrentGPU(t), m.Fragment.Code)
			}),
		object.Method("keys()", "Returns the kernels' names.", func(_ *object.Thread, m *moduleValue, _ object.Args) object.Value { return m.names() }),
		object.Method("values()", "Returns the kernels.", func(_ *object.Thread, m *moduleValue, _ object.Args) object.Value {
			return object.NewList(object.Values(m.kernels, func(k *ptxKernel) object.Value { return k })...)
		}),
		object.Method("items()", "Returns pairs of a name and its kernel.", func(_ *object.Thread, m *moduleValue, _ object.Args) object.Value {
			return object.NewList(object.Values(m.kernels, func(k *ptxKernel) object.Value { return object.Tuple{object.Str(m.Key(k.Kernel)), k} })...)
		}),
	)
}

func ptxMagic(t *object.Thread, arguments, body string, source *object.Source) object.Value {
	if arguments = strings.TrimSpace(arguments); arguments != "" {
		panic(object.ValueError.Errorf("%%%%ptx takes no arguments, and got %s", object.Quote(arguments)))
	}
	m, err := ptx.Parse(source.Name, "\n"+body) // the body starts on the cell's second line
	Check(t, err, "<ptx>")
	return newModule(t, m).define(t)
}

func cudaMagic(t *object.Thread, arguments, body string, source *object.Source) object.Value {
	if !t.AllowCompiler {
		panic(object.PermissionError.Errorf("%%%%cuda runs a compiler, which is turned off here; --allow-compiler turns it on for `warplab serve` or `grade`. Or compile with nvcc -ptx, and use load_ptx or %%%%ptx"))
	}
	m, err := cudac.Compile(t.Ctx, source.Name, body, cudac.Options{Flags: strings.Fields(arguments), FirstLine: 2, Dir: t.Files.Dir})
	Check(t, err, "<cuda>")
	if m.Warnings != "" {
		notify(t, m.Warnings)
	}
	return newModule(t, m).define(t)
}

func notify(t *object.Thread, text string) {
	t.Out.Notice(cell.Bundle{"text/plain": text, "text/html": "<pre>" + html.EscapeString(text) + "</pre>"}, false)
}

func newModule(t *object.Thread, parsed *ptx.Module) *moduleValue {
	m := &moduleValue{Module: parsed}
	for _, k := range parsed.Kernels {
		m.kernels = append(m.kernels, &ptxKernel{Kernel: k, module: m})
		if k.Refusal != nil {
			notify(t, fmt.Sprintf("The kernel %s cannot run: %v", parsed.Key(k), k.Refusal))
		}
	}
	return m
}

// define binds each kernel's plain name. A name that several share, as the
// instances of a template do, is bound to the module, from which to pick one.
func (m *moduleValue) define(t *object.Thread) *moduleValue {
	for _, k := range m.kernels {
		if m.Key(k.Kernel) == k.Name {
			t.Globals.Set(k.Name, k)
		} else {
			t.Globals.Set(k.Name, m)
		}
	}
	return m
}

func (m *moduleValue) names() *object.List {
	return object.NewList(object.Values(m.kernels, func(k *ptxKernel) object.Value { return object.Str(m.Key(k.Kernel)) })...)
}

func (*moduleValue) Type() *object.Type                     { return moduleType }
func (m *moduleValue) Len(*object.Thread) int               { return len(m.kernels) }
func (m *moduleValue) Iterate(t *object.Thread) object.Next { return t.Iterate(m.names()) }

func (m *moduleValue) GetItem(t *object.Thread, key object.Value) object.Value {
	name, ok := object.Unwrap(key).(object.Str)
	if !ok {
		panic(object.TypeError.Errorf("pick a kernel by its name first: one of %s", t.Repr(m.names())))
	}
	if i := slices.IndexFunc(m.Variables, func(v *ir.Variable) bool { return v.Name == string(name) }); i >= 0 {
		return variableArray(m.Variables[i])
	}
	k, err := m.Find(string(name))
	if err != nil {
		e := object.KeyError.With(key)
		e.Hint = "In this module " + err.Error() + "."
		panic(e)
	}
	return m.kernels[slices.Index(m.Kernels, k)]
}

func variableArray(v *ir.Variable) object.Value {
	dtype := ndarray.Uint8
	for d := ndarray.Int8; d < ndarray.NumDTypes; d++ {
		if d.InMemory() == v.Element {
			dtype = d
		}
	}
	return numpy.Wrap(ndarray.FromBytes(dtype, v.Data, len(v.Data)/dtype.Size()))
}

func (m *moduleValue) Repr(t *object.Thread) string {
	if m.Fragment != nil {
		return "<PTX fragment: " + t.Repr(mixOf(CurrentGPU(t), m.Fragment.Code)) + ">"
	}
	signatures := make([]string, len(m.kernels))
	for i, k := range m.kernels {
		signatures[i] = k.signature()
	}
	return "<kernels: " + strings.Join(signatures, "; ") + ">"
}

func (m *moduleValue) Display(t *object.Thread) cell.Bundle {
	if m.Fragment == nil {
		return cell.Bundle{"text/plain": m.Repr(t)}
	}
	mix := isa.MixOf(CurrentGPU(t), m.Fragment.Code)
	var (
		kinds  []string
		counts []float64
	)
	for kind, n := range mix {
		if n > 0 {
			kinds, counts = append(kinds, isa.Category(kind).String()), append(counts, float64(n))
		}
	}
	if len(kinds) == 0 {
		return cell.Bundle{"text/plain": "This PTX has no kernel and no instructions."}
	}
	title := fmt.Sprintf("A fragment of %s: %d arithmetic, %d memory", object.Count(mix.Total(), "instruction"), mix.Arithmetic(), mix.Memory())
	d, err := plots.Bar(kinds, []plots.Series{{Name: "instructions", Y: counts}}, plots.Labels{Title: title, Y: "instructions"})
	return newChart(t, d, err).Display(t)
}

func mixOf(gpu *arch.GPU, code []ir.Instr) *object.Dict {
	d := object.NewDict()
	for kind, n := range isa.MixOf(gpu, code) {
		if n > 0 {
			d.SetStr(isa.Category(kind).String(), object.Int(n))
		}
	}
	return d
}
