package builtins

import (
	"fmt"
	"math"
	"strings"

	"warplab/dsl/object"
)

// limits is the predefined object through which a cell reads and sets its limits.
type limits struct{ initial object.Limits }

var limitsType = object.NewType("Limits", "What a cell may use. Assign to an attribute to change it, as in limits.recursion = 5000.")

// MaxRecursion is the deepest recursion for which the Go stack is sure to suffice.
const MaxRecursion = 40_000

func init() {
	limitsType.Define(
		setting("recursion", "Nested calls, or levels of nested data.", MaxRecursion, func(l *object.Limits) *int { return &l.Recursion }),
		setting("items", "Items in one list, tuple, dict or set.", math.MaxInt32/2, func(l *object.Limits) *int { return &l.Items }),
		setting("string_bytes", "Bytes in one string.", math.MaxInt32, func(l *object.Limits) *int { return &l.StringBytes }),
		setting("int_bits", "Bits in one integer.", math.MaxInt32, func(l *object.Limits) *int { return &l.IntBits }),
		setting("array_bytes", "Bytes in one array.", 1<<40, func(l *object.Limits) *int64 { return &l.ArrayBytes }),
		setting("memory", "Bytes that all values together may take.", 1<<40, func(l *object.Limits) *int64 { return &l.Memory }),
		setting("work", "Simulated work in one launch; 0 means the default.", math.MaxInt64, func(l *object.Limits) *int64 { return &l.Work }),
	)
}

func setting[T int | int64](name, doc string, most T, field func(*object.Limits) *T) member {
	get := func(t *thread, _ *limits) value { return object.Int(*field(&t.Limits)) }
	return object.Accessor(name, doc, get, func(t *thread, l *limits, v value) {
		n, least, initial := T(t.Int64(v)), T(50), *field(&l.initial)
		if initial == 0 && n == 0 {
			least = 0
		} else if l.initial.Fixed && n > initial {
			panic(object.LimitExceeded.Errorf("limits.%s cannot be raised in this session", name))
		}
		if n < least || n > most {
			panic(object.ValueError.Errorf("limits.%s must be from %d to %d", name, least, most))
		}
		*field(&t.Limits) = n
	})
}

func (*limits) Type() *object.Type { return limitsType }

func (l *limits) Repr(t *thread) string {
	var parts []string
	for _, name := range limitsType.OwnNames() {
		parts = append(parts, fmt.Sprintf("%s=%s", name, t.Repr(t.GetAttr(l, name))))
	}
	return "Limits(" + strings.Join(parts, ", ") + ")"
}
