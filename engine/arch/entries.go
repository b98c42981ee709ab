package arch

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"
)

// Entry is one line of a GPU's table.
type Entry struct {
	Key     string
	Value   any // an int or a string
	Doc     string
	Allowed string // such as "from 1 to 64"
	Source  Source
}

// Override gives an entry another value: an int or a string.
type Override struct {
	Key   string
	Value any
}

// field is a tagged field of GPU.
type field struct {
	key, doc string
	in       func(*GPU) reflect.Value
	choices  []string
	low, top int
	fitted   Source // the measured preset's mark, where the field's source tag gives one
}

var fields = sync.OnceValue(func() []field {
	return fieldsOf(reflect.TypeFor[GPU](), "", func(g *GPU) reflect.Value { return reflect.ValueOf(g).Elem() })
})

func fieldsOf(t reflect.Type, unit string, parent func(*GPU) reflect.Value) (all []field) {
	for i := range t.NumField() {
		f := t.Field(i)
		in := func(g *GPU) reflect.Value { return parent(g).Field(i) }
		switch {
		case f.Tag.Get("key") != "":
			all = append(all, tagged(f.Tag, unit, in))
		case f.Type.Kind() == reflect.Struct:
			all = append(all, fieldsOf(f.Type, unit, in)...)
		case f.Type == reflect.TypeFor[[NumUnits]UnitTiming]():
			for u := range NumUnits {
				all = append(all, fieldsOf(f.Type.Elem(), u.String(), func(g *GPU) reflect.Value { return in(g).Index(int(u)) })...)
			}
		}
	}
	return all
}

func tagged(tag reflect.StructTag, unit string, in func(*GPU) reflect.Value) field {
	f := field{key: tag.Get("key"), doc: tag.Get("doc"), in: in, fitted: Source(tag.Get("source"))}
	if unit != "" {
		f.key, f.doc = unit+"_"+f.key, unit+" unit: "+f.doc
	}
	if choices := tag.Get("oneof"); choices != "" {
		f.choices = strings.Split(choices, ",")
	} else if _, err := fmt.Sscanf(tag.Get("range"), "%d,%d", &f.low, &f.top); err != nil {
		panic("arch: the entry " + f.key + " has no range")
	}
	return f
}

func (f *field) get(g *GPU) any {
	switch v := f.in(g); v.Kind() {
	case reflect.String:
		return v.String()
	case reflect.Uint8: // an enumeration
		return f.choices[v.Uint()]
	default:
		return int(v.Int())
	}
}

func (f *field) allowed() string {
	if f.choices == nil {
		return fmt.Sprintf("from %d to %d", f.low, f.top)
	}
	return "one of " + strings.Join(f.choices, ", ")
}

func (f *field) set(g *GPU, value any) error {
	v := f.in(g)
	text, isText := value.(string)
	number, isNumber := value.(int)
	choice := slices.Index(f.choices, text)
	switch {
	case v.CanInt() && isNumber && (f.choices == nil && f.low <= number && number <= f.top || slices.Contains(f.choices, strconv.Itoa(number))):
		v.SetInt(int64(number))
	case v.Kind() == reflect.String && choice >= 0:
		v.SetString(text)
	case v.CanUint() && choice >= 0:
		v.SetUint(uint64(choice))
	case v.CanInt() && !isNumber:
		return fmt.Errorf("%s must be a whole number, %s, not %#v", f.key, f.allowed(), value)
	case isText:
		return fmt.Errorf("%s must be %s, not %q.%s", f.key, f.allowed(), text, suggest(strings.ToLower(text), f.choices))
	default:
		return fmt.Errorf("%s must be %s, not %v", f.key, f.allowed(), value)
	}
	return nil
}

func lookup(key string) *field {
	all := fields()
	if i := slices.IndexFunc(all, func(f field) bool { return f.key == key }); i >= 0 {
		return &all[i]
	}
	return nil
}

// Keys lists the keywords of a GPU's table, in its order.
func Keys() (keys []string) {
	for _, f := range fields() {
		keys = append(keys, f.key)
	}
	return keys
}

// Get gives one entry's value, or nil if there is no such keyword.
func (g *GPU) Get(key string) any {
	if f := lookup(key); f != nil {
		return f.get(g)
	}
	return nil
}

// Entries gives the whole table.
func (g *GPU) Entries() (entries []Entry) {
	for _, f := range fields() {
		entries = append(entries, Entry{f.key, f.get(g), f.doc, f.allowed(), g.source(&f)})
	}
	return entries
}

// With gives a copy of g with some entries changed.
func (g *GPU) With(overrides ...Override) (*GPU, error) {
	changed := *g
	changed.Changed = slices.Clone(g.Changed)
	for _, o := range overrides {
		f := lookup(o.Key)
		if f == nil {
			return nil, fmt.Errorf("a GPU has no entry %q.%s Display a GPU to see them all", o.Key, suggest(strings.ToLower(o.Key), Keys()))
		}
		if err := f.set(&changed, o.Value); err != nil {
			return nil, err
		}
		if f.get(&changed) != f.get(g) && !slices.Contains(changed.Changed, o.Key) {
			changed.Changed = append(changed.Changed, o.Key)
		}
	}
	changed.followSM(g, overrides)
	return &changed, nil
}

// followSM keeps a block's limits in step with a changed SM: where a block could
// have all of a resource it still can, and it never gets more than there is.
func (g *GPU) followSM(old *GPU, overrides []Override) {
	follow := func(key string, limit *int, oldWhole, whole int) {
		given := slices.ContainsFunc(overrides, func(o Override) bool { return o.Key == key })
		if *limit > whole || *limit == oldWhole && !given {
			*limit = max(whole, 0)
		}
	}
	follow("block_registers", &g.BlockRegisters, old.Registers, g.Registers)
	follow("block_shared", &g.BlockShared, old.SharedBytes-old.SharedReserved, g.SharedBytes-g.SharedReserved)
}

// suggest names the known word that is nearest to word, as a sentence with a
// leading space, or gives "" if none is near.
func suggest(word string, known []string) string {
	const longest = 64 // no known word comes close to this
	if len(word) > longest {
		return ""
	}
	best, least := "", len(word)/2+2
	for _, k := range slices.Sorted(slices.Values(known)) {
		d := levenshtein.ComputeDistance(word, k)
		if len(k) >= 3 && (strings.Contains(word, k) || len(word) >= 3 && strings.Contains(k, word)) {
			d = min(d, 2)
		}
		if d < least {
			best, least = k, d
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf(" Did you mean %q?", best)
}
