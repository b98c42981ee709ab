package lab

import (
	"slices"

	"warplab/dsl/cell"
	"warplab/dsl/object"
	"warplab/plots"
)

// mostPoints bounds a sweep, whose table must still fit in a notebook.
const mostPoints = 100_000

// sweepValue is a table with a row for each point.
type sweepValue struct {
	table   plots.Sweep
	rows    []*object.Dict
	results []object.Value
}

var sweepType = object.NewType("Sweep", `The results of sweep(). Display it for a chart and a table.

sweep[i] is a row, as a dict; sweep["cycles"] is a column, as a list.`)

var sweepFunc = object.Func("sweep(function, /, **values)", `Calls a function for every combination of values, and tabulates what it returns.

    sweep(lambda stride: gpu.run(make_block(stride), 8), stride=range(1, 34))

The function may return a number, a dict, a Run, an access or an occupancy. While one call
waits for a launch the next begins, so calls should not depend on each other. Launches on
arrays that calls share take turns.`,
	func(t *object.Thread, a object.Args) object.Value {
		if !object.IsCallable(a[0]) {
			panic(object.TypeError.Errorf("sweep() takes a function first, not %s", object.TypeName(a[0])))
		}
		points := combinations(t, a[1].(*object.Dict))
		return tabulate(t, points, runPoints(t, a[0], points))
	})

func init() {
	sweepType.Define(
		object.Getter("columns", "The names of the parameters, then of the results.", func(_ *object.Thread, s *sweepValue) object.Value {
			return object.NewList(object.Values(s.table.Columns, object.NewStr)...)
		}),
		object.Getter("rows", "A dict for each point.", func(_ *object.Thread, s *sweepValue) object.Value { return s.rowList() }),
		object.Getter("results", "What the function returned for each point.", func(_ *object.Thread, s *sweepValue) object.Value {
			return object.NewList(slices.Clone(s.results)...)
		}),
		object.Method("table()", "Shows the table alone.", func(_ *object.Thread, s *sweepValue, _ object.Args) object.Value {
			return &chart{s.table.Table()}
		}),
		object.Method("line(x=None, y=None, "+labelParameters+")", "Draws column y against parameter x, with a line for each setting of the other parameters.",
			func(t *object.Thread, s *sweepValue, a object.Args) object.Value {
				d, err := s.table.Line(optionalText(t, a[0]), optionalText(t, a[1]), readLabels(t, a[2:]))
				return newChart(t, d, err)
			}),
		object.Method("heatmap(value=None, "+labelParameters+")", "Draws a column over two parameters.",
			func(t *object.Thread, s *sweepValue, a object.Args) object.Value {
				d, err := s.table.Heatmap(optionalText(t, a[0]), readLabels(t, a[1:]))
				return newChart(t, d, err)
			}),
		object.Method("to_csv(path=None)", "Writes the table to a CSV file, or returns that text if there is no path.",
			func(t *object.Thread, s *sweepValue, a object.Args) object.Value {
				if !object.Given(a[0]) {
					return object.Str(s.table.CSV())
				}
				t.WriteFile(t.Text(a[0]), s.table.CSV())
				return nil
			}),
		object.Method("to_dict()", "Returns a list for each column, ready for json.dumps.", func(t *object.Thread, s *sweepValue, _ object.Args) object.Value {
			d := object.NewDict()
			for i, name := range s.table.Columns {
				d.SetStr(name, object.NewList(object.Values(s.table.Rows, func(row []any) object.Value { return cellObject(row[i]) })...))
			}
			return d
		}),
		saveMethod(),
	)
}

// combinations lists the keyword arguments of each call. The last keyword varies fastest.
func combinations(t *object.Thread, values *object.Dict) [][]object.Keyword {
	if values.Size() == 0 {
		panic(object.TypeError.Errorf("sweep() needs values to try, such as stride=range(1, 34)"))
	}
	points := [][]object.Keyword{nil}
	for key, v := range values.All() {
		name := t.Text(key)
		if _, isText := v.(object.Str); isText || t.TryIterate(v) == nil {
			v = object.Tuple{v}
		}
		var settings []object.Value
		for setting := range t.Each(v) {
			if settings = append(settings, setting); len(settings)*len(points) > mostPoints {
				panic(object.LimitExceeded.Errorf("a sweep may have at most %d points", mostPoints))
			}
		}
		if len(settings) == 0 {
			panic(object.ValueError.Errorf("sweep() got no values for %s", name))
		}
		var longer [][]object.Keyword
		for _, p := range points {
			for _, setting := range settings {
				longer = append(longer, append(slices.Clip(p), object.Keyword{Name: name, Value: setting}))
			}
		}
		points = longer
	}
	return points
}

func tabulate(t *object.Thread, points [][]object.Keyword, results []object.Value) *sweepValue {
	s := &sweepValue{results: results, table: plots.Sweep{Params: len(points[0])}}
	known := map[string]bool{}
	for i, p := range points {
		t.Poll()
		row := object.NewDict()
		for _, column := range slices.Concat(p, resultColumns(t, results[i])) {
			name := column.Name
			for row.GetStr(name) != nil { // a result with a parameter's name
				name = "result_" + name
			}
			if !known[name] {
				known[name], s.table.Columns = true, append(s.table.Columns, name)
			}
			row.SetStr(name, column.Value)
		}
		s.rows = append(s.rows, row)
	}
	t.ReserveItems(len(s.rows) * len(s.table.Columns))
	for _, row := range s.rows {
		cells := make([]any, len(s.table.Columns))
		for i, name := range s.table.Columns {
			cells[i] = tableCell(t, row.GetStr(name))
		}
		s.table.Rows = append(s.table.Rows, cells)
	}
	return s
}

// headline names the figures of a Run that a sweep tabulates.
var headline = []string{
	"cycles", "instructions", "ipc", "achieved_occupancy", "shared_load_wavefronts", "shared_store_wavefronts",
	"shared_replays", "global_load_sectors", "global_store_sectors", "peak_blocks",
}

func resultColumns(t *object.Thread, result object.Value) (columns []object.Keyword) {
	switch result := object.Unwrap(result).(type) {
	case *runValue:
		for _, name := range headline {
			columns = append(columns, object.Keyword{Name: name, Value: t.GetAttr(result, name)})
		}
	case record:
		return slices.DeleteFunc(resultColumns(t, result.figures(t)), func(c object.Keyword) bool { return c.Value.Type() == object.DictType })
	case *object.Dict:
		for name, v := range result.All() {
			columns = append(columns, object.Keyword{Name: t.Str(name), Value: v})
		}
	case object.Tuple:
		for i, v := range result {
			columns = append(columns, object.Keyword{Name: "value" + t.Str(object.Int(i)), Value: v})
		}
	default:
		columns = []object.Keyword{{Name: "value", Value: result}}
	}
	return columns
}

func tableCell(t *object.Thread, v object.Value) any {
	if !object.Given(v) {
		return nil
	}
	if scalar, ok := v.(object.Number); ok && ArrayOf(v) == nil {
		v = scalar.Number(t)
	}
	switch v := object.Unwrap(v).(type) {
	case object.Bool:
		return bool(v)
	case object.Int:
		return int64(v)
	case object.Float:
		return float64(v)
	case *gpuValue:
		return v.table.String()
	case *runValue:
		return t.Repr(v)
	}
	if name, ok := t.LookupAttr(v, "__name__").(object.Str); ok {
		return string(name)
	}
	return t.Str(v)
}

func cellObject(cell any) object.Value {
	switch cell := cell.(type) {
	case bool:
		return object.Bool(cell)
	case int64:
		return object.Int(cell)
	case float64:
		return object.Float(cell)
	case string:
		return object.Str(cell)
	}
	return object.None
}

func (s *sweepValue) rowList() *object.List {
	return object.NewList(object.Values(s.rows, func(row *object.Dict) object.Value { return row })...)
}

func (*sweepValue) Type() *object.Type                      { return sweepType }
func (s *sweepValue) picture(*object.Thread) *plots.Display { return s.table.Display() }
func (s *sweepValue) Display(t *object.Thread) cell.Bundle  { return s.picture(t).Bundle() }
func (s *sweepValue) Repr(*object.Thread) string            { return s.table.Table().Text() }
func (s *sweepValue) Len(*object.Thread) int                { return len(s.rows) }
func (s *sweepValue) Iterate(t *object.Thread) object.Next  { return t.Iterate(s.rowList()) }

func (s *sweepValue) GetItem(t *object.Thread, key object.Value) object.Value {
	name, isColumn := key.(object.Str)
	if !isColumn {
		return t.GetItem(s.rowList(), key)
	}
	if !slices.Contains(s.table.Columns, string(name)) {
		panic(object.KeyError.With(key).Suggest(string(name), s.table.Columns))
	}
	return object.NewList(object.Values(s.rows, func(row *object.Dict) object.Value {
		if v := row.GetStr(string(name)); v != nil {
			return v
		}
		return object.None
	})...)
}
