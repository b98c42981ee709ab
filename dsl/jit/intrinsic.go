package jit

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"warplab/dsl/object"
)

// Intrinsic is a function or a value that exists only inside a kernel, such as
// cuda.syncthreads or cuda.threadIdx.x.
type Intrinsic struct {
	// Name is dotted, and starts at a top-level module: "cuda.atomic.add".
	Name      string
	signature string
	doc       string
	read      bool // a value, which is read without a call
	routine   routine
	emit      emitter
}

type emitter func(c *compiler, args []value) value

// function declares an intrinsic. Its signature is as in Python, with None or integers for defaults.
func function(signature, doc string, emit emitter) *Intrinsic {
	name, list, _ := strings.Cut(strings.TrimSuffix(signature, ")"), "(")
	in := &Intrinsic{Name: name, signature: signature, doc: doc, emit: emit}
	in.routine = routine{name: name, params: positional(nil), defaults: []value{}}
	p := &in.routine.params
	for part := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == ' ' }) {
		param, text, optional := strings.Cut(part, "=")
		var fallback value
		if n, err := strconv.ParseInt(text, 0, 64); err == nil {
			fallback = integer(n)
		} else if optional {
			fallback = none
		}
		if rest, variadic := strings.CutPrefix(param, "*"); variadic {
			param, p.Star = rest, len(p.Names)
		} else {
			p.Positional++
		}
		p.Names, in.routine.defaults = append(p.Names, param), append(in.routine.defaults, fallback)
	}
	return in
}

// reading declares an intrinsic value.
func reading(name, doc string, read func(c *compiler) value) *Intrinsic {
	return &Intrinsic{Name: name, doc: doc, read: true, emit: func(c *compiler, _ []value) value { return read(c) }}
}

// fromLibrary is the emitter of a function that library.py defines.
func fromLibrary(name string) emitter {
	return func(c *compiler, args []value) value { return c.library(name, args...) }
}

func (in *Intrinsic) invoke(c *compiler, args []value, keywords []keyword) value {
	return in.emit(c, c.bind(&in.routine, args, keywords))
}

var intrinsicType = object.NewType("device_intrinsic", "A function or a value that exists only inside a kernel.")

// Type implements object.Value.
func (*Intrinsic) Type() *object.Type { return intrinsicType }

// Describe implements object.Documented.
func (in *Intrinsic) Describe() (signature, doc string) { return in.signature, in.doc }

// Repr implements object.Reprer.
func (in *Intrinsic) Repr(*object.Thread) string {
	return "<" + in.Name + ", which exists only inside a kernel>"
}

// Call implements object.Callable, to explain why the host cannot call it.
func (in *Intrinsic) Call(*object.Thread, []object.Value, []object.Keyword) object.Value {
	panic(object.NotImplementedError.Errorf("%s() exists only inside a kernel: "+
		"put @cuda.jit above the function and launch it as kernel[blocks, threads](...)", in.Name))
}

// Intrinsics lists all that the module cuda offers to kernels.
func Intrinsics() []*Intrinsic { return intrinsics() }

var intrinsics = sync.OnceValue(func() []*Intrinsic {
	return slices.Concat(positionIntrinsics(), memoryIntrinsics(), atomicIntrinsics(), barrierIntrinsics(),
		warpIntrinsics(), bitIntrinsics(), floatIntrinsics(), libdeviceIntrinsics(), randomIntrinsics())
})

// standIns returns the GPU's versions of host functions, by names such as "abs"
// and "math.sin". It is set by init because they compile calls in their turn.
var standIns func() map[string]*Intrinsic

func init() {
	standIns = sync.OnceValue(func() map[string]*Intrinsic {
		byName := map[string]*Intrinsic{}
		for _, in := range slices.Concat(builtinStandIns(), mathStandIns(), numpyStandIns(), operatorStandIns()) {
			byName[in.Name] = in
		}
		return byName
	})
}
