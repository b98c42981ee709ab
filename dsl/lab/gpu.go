package lab

import (
	"fmt"
	"slices"
	"strings"

	"warplab/dsl/cell"
	"warplab/dsl/object"
	"warplab/engine/arch"
	"warplab/plots"
)

const defaultPreset = "h100"

// gpuValue is a GPU. It never changes.
type gpuValue struct {
	table *arch.GPU
	pick  object.Value // the user's scheduling policy, or nil
}

var gpuType = object.NewType("GPU", `A simulated GPU: a preset, with any entries of its table changed.

    GPU("gtx480", sms=1, scheduler="lrr")
    GPU(cc="1.2", sms=2)

The presets include g80, gtx280, gtx480, gtx460, k40, gtx1080, v100, t4, a100, rtx4090
and h100; a family's name, such as "kepler", or another GPU works too. Display a GPU to
see every keyword. scheduler may also be a function pick(ready, last) that returns one
of the ready warps.`)

func init() {
	gpuType.Constructor("GPU(preset=None, *, cc=None, **entries)", newGPU).Define(
		object.Getter("name", "The preset's name.", func(_ *object.Thread, g *gpuValue) object.Value { return object.Str(g.table.Name) }),
		object.Getter("cc", `The compute capability, such as "3.5".`, func(_ *object.Thread, g *gpuValue) object.Value {
			return object.Str(g.table.CC.String())
		}),
		object.Getter("family", `The architecture, such as "Kepler".`, func(_ *object.Thread, g *gpuValue) object.Value {
			return object.Str(g.table.CC.Family())
		}),
		object.Getter("sources", "For each entry, whether it is measured, documented, estimated or set by you.",
			func(_ *object.Thread, g *gpuValue) object.Value {
				d := object.NewDict()
				for _, e := range g.table.Entries() {
					d.SetStr(e.Key, object.Str(e.Source))
				}
				return d
			}),
		object.Method("to_dict()", "Returns the table, ready for json.dumps.",
			func(t *object.Thread, g *gpuValue, _ object.Args) object.Value { return g.figures(t) }),
		sharedAccessMethod, globalAccessMethod, occupancyMethod, runMethod, saveMethod(),
	)
}

func newGPU(t *object.Thread, a object.Args) object.Value {
	var base *gpuValue
	switch preset, cc := a[0], a[1]; {
	case object.Given(preset) && object.Given(cc):
		panic(object.TypeError.Errorf("GPU() takes a preset or cc=, not both"))
	case object.Given(cc):
		table, err := arch.ParseCC(capability(t, cc))
		t.Check(object.ValueError, err)
		base = &gpuValue{table: table}
	case object.Given(preset):
		base = presetGPU(t, preset)
	default:
		base = presetGPU(t, object.Str(defaultPreset))
	}
	return base.with(t, a[2].(*object.Dict))
}

func presetGPU(t *object.Thread, v object.Value) *gpuValue {
	switch v := object.Unwrap(v).(type) {
	case *gpuValue:
		return v
	case object.Str:
		table, err := arch.Preset(string(v))
		t.Check(object.ValueError, err)
		return &gpuValue{table: table}
	}
	panic(object.TypeError.Errorf(`expected a GPU or a preset's name, such as "h100", not %s`, object.TypeName(v)))
}

// capability spells "3.5", 3.5, (3, 5) or 3 as text.
func capability(t *object.Thread, v object.Value) string {
	if pair, ok := v.(object.Tuple); ok && len(pair) == 2 {
		return t.Str(pair[0]) + "." + t.Str(pair[1])
	}
	text := t.Str(v)
	if len(text) == 1 {
		text += ".0"
	}
	return text
}

func (g *gpuValue) with(t *object.Thread, entries *object.Dict) *gpuValue {
	var overrides []arch.Override
	pick := g.pick
	for name, v := range entries.All() {
		key := t.Text(name)
		if key == "scheduler" {
			if pick = nil; object.IsCallable(v) {
				pick = v
				continue
			}
		}
		overrides = append(overrides, arch.Override{Key: key, Value: entryValue(t, v)})
	}
	table, err := g.table.With(overrides...)
	if slices.ContainsFunc(overrides, func(o arch.Override) bool { return g.table.Get(o.Key) == nil }) {
		t.Check(object.TypeError, err) // as for any unknown keyword
	}
	t.Check(object.ValueError, err)
	if pick != nil {
		table.Scheduler = "your function"
		table.Changed = append(table.Changed, "scheduler")
	}
	return &gpuValue{table, pick}
}

// shown is a value that no entry takes, as Python spells it.
type shown string

func (s shown) GoString() string { return string(s) }

func entryValue(t *object.Thread, v object.Value) any {
	if text, ok := object.Unwrap(v).(object.Str); ok {
		return string(text)
	}
	if n, ok := t.TryIndex(v).(object.Int); ok {
		return int(n)
	}
	return shown(t.Repr(v))
}

func entryObject(value any) object.Value {
	switch value := value.(type) {
	case int:
		return object.Int(value)
	case string:
		return object.Str(value)
	}
	return nil
}

func (*gpuValue) Type() *object.Type { return gpuType }

func (g *gpuValue) Attr(_ *object.Thread, name string) object.Value {
	if name == "scheduler" && g.pick != nil {
		return g.pick
	}
	return entryObject(g.table.Get(name))
}

func (*gpuValue) AttrNames() []string { return arch.Keys() }

func (*gpuValue) SetAttr(_ *object.Thread, name string, _ object.Value) bool {
	panic(object.AttributeError.Errorf("a GPU cannot be changed; make another with GPU(gpu, %s=...)", name))
}

func (g *gpuValue) Repr(t *object.Thread) string {
	parts := []string{object.Quote(g.table.Name)}
	for _, key := range arch.Keys() {
		if slices.Contains(g.table.Changed, key) {
			parts = append(parts, key+"="+t.Repr(g.Attr(t, key)))
		}
	}
	return fmt.Sprintf("GPU(%s)", strings.Join(parts, ", "))
}

func (g *gpuValue) figures(*object.Thread) *object.Dict {
	d := object.NewDict()
	d.SetStr("name", object.Str(g.table.Name))
	d.SetStr("cc", object.Str(g.table.CC.String()))
	for _, e := range g.table.Entries() {
		d.SetStr(e.Key, entryObject(e.Value))
	}
	return d
}

func (g *gpuValue) picture(*object.Thread) *plots.Display { return plots.GPU(g.table) }
func (g *gpuValue) Display(t *object.Thread) cell.Bundle  { return g.picture(t).Bundle() }
