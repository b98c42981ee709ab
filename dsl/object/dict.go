package object

import (
	"iter"
	"slices"
)

// Dict is a dict: entries in insertion order, and an open-addressed index into them.
type Dict struct {
	entries []entry
	index   []int32 // 0 is empty; otherwise one more than a position in entries
	size    int
	first   int // no live entry comes before this one
	filled  int // slots of index in use, by deleted entries too
}

// entry has a nil key once it is deleted.
type entry struct {
	hash       int64
	key, value Value
}

// smallDict is the most entries that are searched without an index.
const smallDict = 8

// NewDict returns an empty dict.
func NewDict() *Dict { return &Dict{} }

// Type implements Value.
func (*Dict) Type() *Type { return DictType }

// Size returns the number of entries.
func (d *Dict) Size() int { return d.size }

// sameKey needs no thread if key is a Str.
func sameKey(t *Thread, stored, key Value) bool {
	switch k := key.(type) {
	case Str:
		if s, ok := stored.(Str); ok || t == nil {
			return ok && s == k
		}
	case Int:
		if s, ok := stored.(Int); ok {
			return s == k
		}
	case Tuple:
		if s, ok := stored.(Tuple); ok {
			return t.CompareItems(Eq, s, k) == True
		}
	}
	return stored != nil && t.Same(stored, key)
}

// find returns the position of key's entry, or -1. A user's __eq__ may change
// the dict meanwhile, hence the bounds tests.
func (d *Dict) find(t *Thread, key Value, hash int64) int {
	if d.index == nil {
		for i := 0; i < len(d.entries); i++ {
			if e := &d.entries[i]; e.hash == hash && sameKey(t, e.key, key) && i < len(d.entries) {
				return i
			}
		}
		return -1
	}
	index, mask := d.index, uint64(len(d.index)-1)
	for slot, perturb := uint64(hash)&mask, uint64(hash); index[slot] != 0; slot = (5*slot + perturb + 1) & mask {
		i := int(index[slot] - 1)
		if i < len(d.entries) && d.entries[i].hash == hash && sameKey(t, d.entries[i].key, key) && i < len(d.entries) {
			return i
		}
		perturb >>= 5
	}
	return -1
}

func (d *Dict) link(position int) {
	hash, mask := uint64(d.entries[position].hash), uint64(len(d.index)-1)
	slot := hash & mask
	for perturb := hash; d.index[slot] != 0; slot = (5*slot + perturb + 1) & mask {
		perturb >>= 5
	}
	d.index[slot] = int32(position + 1)
	d.filled++
}

// rebuild drops deleted entries and makes room for as many again.
func (d *Dict) rebuild(t *Thread) {
	slots := 4 * smallDict
	for slots < 3*d.size {
		slots *= 2
	}
	if t != nil {
		t.CheckItems(d.size + 1)
		t.Reserve(int64(slots) * 32)
	}
	old := d.entries
	d.entries, d.index, d.first, d.filled = make([]entry, 0, 2*slots/3+1), make([]int32, slots), 0, 0
	for _, e := range old {
		if e.key != nil {
			d.entries = append(d.entries, e)
			d.link(len(d.entries) - 1)
		}
	}
}

func (d *Dict) put(t *Thread, key, value Value, hash int64) {
	if i := d.find(t, key, hash); i >= 0 {
		d.entries[i].value = value
	} else {
		d.add(t, key, value, hash)
	}
}

// add appends a key that is known to be absent.
func (d *Dict) add(t *Thread, key, value Value, hash int64) {
	if d.index == nil && len(d.entries) == smallDict || d.index != nil && 3*d.filled >= 2*len(d.index) {
		d.rebuild(t)
	}
	if d.entries == nil {
		d.entries = make([]entry, 0, smallDict/2)
	}
	d.entries = append(d.entries, entry{hash, key, value})
	if d.size++; d.index != nil {
		d.link(len(d.entries) - 1)
	}
}

func (d *Dict) at(i int) Value {
	if i < 0 {
		return nil
	}
	return d.entries[i].value
}

// Get returns key's value, or nil.
func (d *Dict) Get(t *Thread, key Value) Value { return d.at(d.find(t, key, t.Hash(key))) }

// Set binds key.
func (d *Dict) Set(t *Thread, key, value Value) { d.put(t, key, value, t.Hash(key)) }

// GetStr is Get for a string key. The dict may be nil.
func (d *Dict) GetStr(key string) Value {
	if d == nil {
		return nil
	}
	return d.at(d.find(nil, Str(key), hashString(key)))
}

// SetStr is Set for a string key.
func (d *Dict) SetStr(key string, value Value) { d.put(nil, Str(key), value, hashString(key)) }

// Delete removes key and returns its value, or nil if it was absent.
func (d *Dict) Delete(t *Thread, key Value) Value {
	i := d.find(t, key, t.Hash(key))
	if i < 0 || d.entries[i].key == nil {
		return nil
	}
	value := d.entries[i].value
	d.remove(i)
	return value
}

func (d *Dict) remove(i int) {
	d.entries[i] = entry{hash: -1}
	d.size--
	for d.first < len(d.entries) && d.entries[d.first].key == nil {
		d.first++
	}
	for n := len(d.entries); n > d.first && d.entries[n-1].key == nil; n-- {
		d.entries = d.entries[:n-1]
	}
}

// Pop removes the last entry, or the first. The dict must not be empty.
func (d *Dict) Pop(last bool) (key, value Value) {
	i := d.first
	if last {
		i = len(d.entries) - 1
	}
	e := d.entries[i]
	d.remove(i)
	return e.key, e.value
}

// Clear removes all entries.
func (d *Dict) Clear() { *d = Dict{} }

// Copy returns a shallow copy.
func (d *Dict) Copy(t *Thread) *Dict {
	t.Reserve(int64(len(d.entries)) * 48)
	clone := *d
	clone.entries, clone.index = slices.Clone(d.entries), slices.Clone(d.index)
	return &clone
}

// All yields the keys and values in order. The dict may be nil.
func (d *Dict) All() iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		for i := 0; d != nil && i < len(d.entries); i++ {
			if e := d.entries[i]; e.key != nil && !yield(e.key, e.value) {
				return
			}
		}
	}
}

// Iterate implements Iterable.
func (d *Dict) Iterate(*Thread) Next { return d.Entries(func(key, _ Value) Value { return key }) }

// Entries iterates over what pick makes of each entry.
func (d *Dict) Entries(pick func(key, value Value) Value) Next {
	i, size, left := d.first, d.size, d.size
	return func(*Thread) Value {
		if left >= 0 && d.size != size {
			panic(RuntimeError.Errorf("dictionary changed size during iteration"))
		}
		for left >= 0 && i < len(d.entries) {
			i++
			if e := &d.entries[i-1]; e.key != nil {
				if left--; left < 0 {
					panic(RuntimeError.Errorf("dictionary keys changed during iteration"))
				}
				return pick(e.key, e.value)
			}
		}
		left = -1
		return nil
	}
}

// Update implements dict.update for a mapping or an iterable of pairs.
func (d *Dict) Update(t *Thread, source Value) {
	if other, ok := Unwrap(source).(*Dict); ok {
		for key, value := range other.All() {
			t.Poll()
			d.Set(t, key, value)
		}
		return
	}
	if keys := t.LookupAttr(source, "keys"); keys != nil {
		for key := range t.Each(t.Call(keys)) {
			d.Set(t, key, t.GetItem(source, key))
		}
		return
	}
	for i, item := range t.Collect(source) {
		if t.TryIterate(item) == nil {
			panic(TypeError.Errorf("cannot convert dictionary update sequence element #%d to a sequence", i))
		}
		pair := t.Items(item)
		if len(pair) != 2 {
			panic(ValueError.Errorf("dictionary update sequence element #%d has length %d; 2 is required", i, len(pair)))
		}
		t.Poll()
		d.Set(t, pair[0], pair[1])
	}
}

func (d *Dict) equal(t *Thread, other *Dict) bool {
	equal := d.size == other.size
	t.Enter()
	for i := 0; equal && i < len(d.entries); i++ {
		if e := d.entries[i]; e.key != nil {
			value := other.at(other.find(t, e.key, e.hash))
			equal = value != nil && t.Same(e.value, value)
		}
	}
	t.Leave()
	return equal
}

// Keywords returns the entries of a **kwargs dict, to pass them on.
func (d *Dict) Keywords() []Keyword {
	var kwargs []Keyword
	for key, value := range d.All() {
		name, ok := Unwrap(key).(Str)
		if !ok {
			panic(TypeError.Errorf("keywords must be strings"))
		}
		kwargs = append(kwargs, Keyword{string(name), value})
	}
	return kwargs
}
