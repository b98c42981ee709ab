package object

import (
	"iter"
	"slices"
)

// Set is a set or a frozenset. Its table is probed and grown by CPython's rules,
// so that a set of numbers prints in the same order.
type Set struct {
	Frozen bool
	table  []setSlot
	used   int // live slots
	filled int // live and deleted slots
	finger int // where Pop looks next
}

// setSlot is empty if its key is nil, and deleted if its hash is also -1.
type setSlot struct {
	key  Value
	hash int64
}

const (
	minSetSlots  = 8
	linearProbes = 9
)

// NewSet returns an empty set.
func NewSet() *Set { return &Set{table: make([]setSlot, minSetSlots)} }

// Type implements Value.
func (s *Set) Type() *Type {
	if s.Frozen {
		return FrozenSetType
	}
	return SetType
}

// Len implements Sized.
func (s *Set) Len(*Thread) int { return s.used }

// probe returns key's slot or, if key is absent, the slot in which it belongs.
func (s *Set) probe(t *Thread, key Value, hash int64) (slot *setSlot, found bool) {
	table, mask := s.table, uint64(len(s.table)-1)
	var deleted *setSlot
	for i, perturb := uint64(hash)&mask, uint64(hash); ; i = (5*i + 1 + perturb) & mask {
		last := i
		if i+linearProbes <= mask {
			last += linearProbes
		}
		for j := i; j <= last; j++ {
			switch slot = &table[j]; {
			case slot.hash == -1:
				deleted = slot
			case slot.key == nil && deleted != nil:
				return deleted, false
			case slot.key == nil:
				return slot, false
			case slot.hash == hash && key != nil && sameKey(t, slot.key, key):
				return slot, slot.key != nil
			}
		}
		perturb >>= 5
	}
}

func (s *Set) insert(t *Thread, item setSlot) {
	slot, found := s.probe(t, item.key, item.hash)
	if found {
		return
	}
	if s.used++; slot.hash != -1 {
		s.filled++
	}
	*slot = item
	if 5*s.filled >= 3*(len(s.table)-1) {
		growth := 4
		if s.used > 50000 {
			growth = 2
		}
		s.resize(t, growth*s.used)
	}
}

func (s *Set) resize(t *Thread, atLeast int) {
	slots := minSetSlots
	for slots <= atLeast {
		slots *= 2
	}
	t.CheckItems(s.used)
	t.Reserve(int64(slots) * 24)
	old := s.table
	s.table, s.filled = make([]setSlot, slots), s.used
	s.place(old)
}

// place adds keys that are known to be distinct.
func (s *Set) place(items []setSlot) {
	for _, item := range items {
		if item.key != nil {
			slot, _ := s.probe(nil, nil, item.hash)
			*slot = item
		}
	}
}

// Add adds a key.
func (s *Set) Add(t *Thread, key Value) { s.insert(t, setSlot{key, t.Hash(key)}) }

func (s *Set) has(t *Thread, item setSlot) bool {
	_, found := s.probe(t, item.key, item.hash)
	return found
}

// lookupKey lets a set stand for the equal frozenset.
func lookupKey(t *Thread, key Value) setSlot {
	if s, ok := key.(*Set); ok {
		return setSlot{key, s.contentHash()}
	}
	return setSlot{key, t.Hash(key)}
}

// Contains implements Container.
func (s *Set) Contains(t *Thread, key Value) bool { return s.has(t, lookupKey(t, key)) }

// Discard removes a key and reports whether it was there.
func (s *Set) Discard(t *Thread, key Value) bool {
	slot, found := s.probe(t, key, lookupKey(t, key).hash)
	if found {
		*slot = setSlot{hash: -1}
		s.used--
	}
	return found
}

// Pop removes and returns some key, or nil if there is none.
func (s *Set) Pop() Value {
	for range s.table {
		slot := &s.table[s.finger&(len(s.table)-1)]
		s.finger = s.finger&(len(s.table)-1) + 1
		if key := slot.key; key != nil {
			*slot = setSlot{hash: -1}
			s.used--
			return key
		}
	}
	return nil
}

// Update adds the items of an iterable.
func (s *Set) Update(t *Thread, source Value) {
	makeRoom := func(n int) {
		if 5*(s.filled+n) >= 3*(len(s.table)-1) {
			s.resize(t, 2*(s.used+n))
		}
	}
	switch other := source.(type) {
	case *Dict:
		makeRoom(other.size)
	case *Set:
		if makeRoom(other.used); s.filled == 0 {
			if len(s.table) == len(other.table) && other.filled == other.used {
				copy(s.table, other.table)
			} else {
				s.place(other.table)
			}
			s.used, s.filled = other.used, other.used
			return
		}
	}
	for key := range t.Each(source) {
		s.Add(t, key)
	}
}

// SetOf returns a set of the items of an iterable.
func SetOf(t *Thread, source Value) *Set {
	s := NewSet()
	s.Update(t, source)
	return s
}

// All yields the keys.
func (s *Set) All() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for _, slot := range s.table {
			if slot.key != nil && !yield(slot.key) {
				return
			}
		}
	}
}

// Iterate implements Iterable.
func (s *Set) Iterate(*Thread) Next {
	i, size := 0, s.used
	return func(*Thread) Value {
		if s.used != size {
			panic(RuntimeError.Errorf("Set changed size during iteration"))
		}
		for i < len(s.table) {
			if i++; s.table[i-1].key != nil {
				return s.table[i-1].key
			}
		}
		return nil
	}
}

// Hash implements Hasher.
func (s *Set) Hash(*Thread) int64 {
	if !s.Frozen {
		panic(unhashable(s))
	}
	return s.contentHash()
}

func (s *Set) contentHash() int64 {
	var h uint64
	for _, slot := range s.table {
		if k := uint64(slot.hash); slot.key != nil {
			h ^= (k ^ 89869747 ^ k<<16) * 3644798167
		}
	}
	h ^= uint64(s.used+1) * 1927868237
	h ^= h>>11 ^ h>>25
	return validHash(int64(h*69069 + 907133923))
}

// Combine returns s op other for And, Or, Sub or Xor. other is any iterable.
func (s *Set) Combine(t *Thread, op Op, other Value) *Set {
	result := NewSet()
	o, isSet := other.(*Set)
	keep := func(from Value, in *Set, wanted bool) {
		for key := range t.Each(from) {
			if item := (setSlot{key, t.Hash(key)}); in.has(t, item) == wanted {
				result.insert(t, item)
			}
		}
	}
	switch {
	case op == And && isSet && o.used > s.used:
		keep(s, o, true)
	case op == And:
		keep(other, s, true)
	case op == Sub && isSet && s.used/4 <= o.used:
		keep(s, o, false)
	case op == Xor:
		result.Update(t, other)
		result.Change(t, op, s)
	default:
		result.Update(t, s)
		result.Change(t, op, other)
	}
	result.Frozen = s.Frozen
	return result
}

// Change is Combine in place.
func (s *Set) Change(t *Thread, op Op, other Value) {
	switch op {
	case Or:
		s.Update(t, other)
	case And:
		*s = *s.Combine(t, op, other)
	case Sub:
		for _, key := range t.Collect(other) {
			s.Discard(t, key)
		}
		if s.filled-s.used > (len(s.table)-1)/4 {
			s.resize(t, 4*s.used)
		}
	default:
		if _, isSet := other.(*Set); !isSet {
			other = SetOf(t, other)
		}
		for _, key := range t.Collect(other) {
			if !s.Discard(t, key) {
				s.Add(t, key)
			}
		}
	}
}

func isSetOp(op Op) bool { return op == And || op == Or || op == Sub || op == Xor }

// Binary implements BinaryOperand.
func (s *Set) Binary(t *Thread, op Op, other Value, reflected bool) Value {
	if o, ok := other.(*Set); ok && isSetOp(op) && !reflected {
		return s.Combine(t, op, o)
	}
	return nil
}

// InPlace implements InPlaceOperand.
func (s *Set) InPlace(t *Thread, op Op, other Value) Value {
	if o, ok := Unwrap(other).(*Set); ok && isSetOp(op) && !s.Frozen {
		s.Change(t, op, o)
		return s
	}
	return nil
}

// Compare implements Comparer.
func (s *Set) Compare(t *Thread, op Op, other Value) Value {
	o, ok := other.(*Set)
	if !ok {
		return nil
	}
	within := func(a, b *Set) bool {
		t.Enter()
		stray := slices.ContainsFunc(a.table, func(item setSlot) bool { return item.key != nil && !b.has(t, item) })
		t.Leave()
		return !stray
	}
	switch op {
	case Eq, Ne:
		return Bool((s.used == o.used && within(s, o)) == (op == Eq))
	case Lt, Le:
		return Bool(Ordered(op, s.used, o.used) && within(s, o))
	}
	return Bool(Ordered(op, s.used, o.used) && within(o, s))
}
