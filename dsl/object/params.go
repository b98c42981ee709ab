package object

import (
	"fmt"
	"slices"
	"strings"
)

// Params is a parameter list.
type Params struct {
	// Names holds the positional parameters, then *args, the keyword-only
	// parameters and **kwargs.
	Names          []string
	Positional     int // how many may be passed by position
	PositionalOnly int // how many of those must be
	Star, StarStar int // the indices of *args and **kwargs, or -1
}

// Bind matches arguments to parameters, filling the empty slots. defaults has
// an entry for each name, nil if it has no default.
func (p *Params) Bind(function func() string, slots, args []Value, kwargs []Keyword, defaults []Value) {
	n := copy(slots[:p.Positional], args)
	if p.Star >= 0 {
		slots[p.Star] = Tuple(slices.Clone(args[n:]))
	}
	if p.StarStar >= 0 {
		slots[p.StarStar] = NewDict()
	}
	for _, kw := range kwargs {
		p.bindKeyword(function, slots, kw)
	}
	if p.Star < 0 && len(args) > n {
		panic(p.tooMany(function(), len(args), defaults))
	}
	complete := true
	for i := n; i < len(p.Names); i++ {
		if slots[i] == nil {
			slots[i] = defaults[i]
			complete = complete && defaults[i] != nil
		}
	}
	if !complete {
		panic(p.missing(function(), slots))
	}
}

func (p *Params) bindKeyword(function func() string, slots []Value, kw Keyword) {
	i := slices.Index(p.Names, kw.Name)
	switch {
	case i >= p.PositionalOnly && i != p.Star && i != p.StarStar:
		if slots[i] != nil {
			panic(TypeError.Errorf("%s() got multiple values for argument '%s'", function(), kw.Name))
		}
		slots[i] = kw.Value
	case p.StarStar >= 0:
		slots[p.StarStar].(*Dict).SetStr(kw.Name, kw.Value)
	case i >= 0 && i < p.PositionalOnly:
		panic(TypeError.Errorf("%s() got some positional-only arguments passed as keyword arguments: '%s'", function(), kw.Name))
	default:
		panic(TypeError.Errorf("%s() got an unexpected keyword argument '%s'", function(), kw.Name).Suggest(kw.Name, p.Names))
	}
}

func (p *Params) tooMany(function string, given int, defaults []Value) *Exception {
	required := 0
	for required < p.Positional && defaults[required] == nil {
		required++
	}
	takes := Count(p.Positional, "positional argument")
	if required < p.Positional {
		takes = fmt.Sprintf("from %d to %d positional arguments", required, p.Positional)
	}
	verb := "were"
	if given == 1 {
		verb = "was"
	}
	return TypeError.Errorf("%s() takes %s but %d %s given", function, takes, given, verb)
}

func (p *Params) missing(function string, slots []Value) *Exception {
	kind, names := "positional", p.Names
	if slices.Contains(slots[:p.Positional], nil) {
		names = names[:p.Positional]
	} else {
		kind = "keyword-only"
	}
	var quoted []string
	for i, name := range names {
		if slots[i] == nil {
			quoted = append(quoted, "'"+name+"'")
		}
	}
	list, last := strings.Join(quoted, " and "), len(quoted)-1
	if last > 1 {
		list = strings.Join(quoted[:last], ", ") + ", and " + quoted[last]
	}
	return TypeError.Errorf("%s() missing %s: %s", function, Count(len(quoted), "required "+kind+" argument"), list)
}

// Count returns "1 thing" or "2 things".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
