package lab

import (
	"warplab/dsl/object"
	"warplab/plots"
	"warplab/plots/advice"
)

var (
	adviceType = subclass("Advice", `One piece of advice: a str, with its parts as attributes.

kind is a short name for the cause, and title says it in words. evidence has the figures that
show it, fix what to try, and line the number of the line to change, or None. share is an
estimate of the share of the run's time at stake.`, object.StrType)
	adviceListType = subclass("AdviceList", "A run's advice: a list, with the most promising first.", object.ListType)
)

func subclass(name, doc string, base *object.Type) *object.Type {
	class := object.NewType(name, doc, base)
	class.Dynamic = true
	return class
}

func init() {
	form := func(name string, show func(*plots.Display) string) *object.Builtin {
		return object.Method(name+"()", "Shows the advice under the run's verdict.", func(t *object.Thread, list *object.Instance, _ object.Args) object.Value {
			if r, ok := list.Attrs.GetStr("run").(*runValue); ok {
				return object.Str(show(plots.AdviceList(r.traced(t))))
			}
			return object.Str(t.Repr(list.Base))
		})
	}
	adviceListType.Define(
		form("__str__", (*plots.Display).Text),
		form("_repr_html_", func(d *plots.Display) string { return d.Bundle()["text/html"] }),
	)
}

func newAdviceList(t *object.Thread, r *runValue) object.Value {
	list := &object.Instance{Class: adviceListType, Base: object.NewList(object.Values(plots.Advice(r.traced(t)), newAdvice)...)}
	list.Attrs.SetStr("run", r)
	return list
}

func newAdvice(item advice.Item) object.Value {
	line := object.None
	if item.Line.Number > 0 {
		line = object.Int(item.Line.Number)
	}
	v := &object.Instance{Class: adviceType, Base: object.Str(item.String())}
	v.Attrs.SetStr("kind", object.Str(item.Kind))
	v.Attrs.SetStr("title", object.Str(item.Title))
	v.Attrs.SetStr("evidence", object.Str(item.Evidence))
	v.Attrs.SetStr("fix", object.Str(item.Fix))
	v.Attrs.SetStr("line", line)
	v.Attrs.SetStr("share", object.Float(item.Share))
	return v
}
