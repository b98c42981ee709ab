package exam

import (
	"warplab/dsl/lab"
	"warplab/dsl/object"
	"warplab/engine"
	"warplab/engine/arch"
	"warplab/engine/ir"
)

// remote stands for code of the other session. It has no attributes, so that it
// cannot pose as a run or an array.
type remote struct {
	crossing // by which it came
	target   object.Value
}

// atHome runs f in the target's own session.
func (r remote) atHome(t *object.Thread, f func(home *object.Thread)) {
	home := t.Fork()
	home.Runtime, home.Top = r.from, nil
	var raised *object.Exception
	t.Unlocked(func() {
		fault := home.Run(func() {
			if e := home.Try(func() { f(home) }); e != nil {
				raised = r.exception(home, e)
			}
		})
		if fault != nil {
			raised = fault
		}
	})
	t.Poll()
	if raised != nil {
		panic(raised)
	}
}

func (r remote) Repr(t *object.Thread) (text string) {
	r.atHome(t, func(home *object.Thread) { text = home.Repr(r.target) })
	return text
}

// remoteFunction is anything callable.
type remoteFunction struct{ remote }

var remoteFunctionType = object.NewType("function", "A function that runs in its author's session.")

func (*remoteFunction) Type() *object.Type { return remoteFunctionType }

// StandsFor implements lab.StandIn.
func (f *remoteFunction) StandsFor() object.Value { return f.target }

func (f *remoteFunction) Call(t *object.Thread, args []object.Value, kwargs []object.Keyword) object.Value {
	sent, named := f.back().values(t, args), make([]object.Keyword, len(kwargs))
	for i, keyword := range kwargs {
		named[i] = object.Keyword{Name: keyword.Name, Value: f.back().value(t, keyword.Value)}
	}
	var result object.Value
	f.atHome(t, func(home *object.Thread) { result = home.CallKw(f.target, append([]object.Value(nil), sent...), named) })
	for i, arg := range args {
		f.copyBack(t, arg, sent[i])
	}
	for i, keyword := range kwargs {
		f.copyBack(t, keyword.Value, named[i].Value)
	}
	return f.value(t, result)
}

// copyBack shows the caller what a function did to a list or a dict, as by sorting it.
func (f *remoteFunction) copyBack(t *object.Thread, original, sent object.Value) {
	switch original := original.(type) {
	case *object.List:
		original.Items = f.value(t, sent).(*object.List).Items
	case *object.Dict:
		changed := f.value(t, sent)
		original.Clear()
		original.Update(t, changed)
	}
}

// remoteKernel is compiled in its author's session, and launched in the caller's.
// So the GPU, the limits, the checker and the Run are all the caller's own.
type remoteKernel struct{ remote }

var remoteKernelType = object.NewType("kernel", "A kernel that is compiled in its author's session.")

func (*remoteKernel) Type() *object.Type { return remoteKernelType }

func (k *remoteKernel) GetItem(t *object.Thread, key object.Value) object.Value {
	return lab.Configure(t, k, key)
}

// Prepare implements lab.Kernel.
func (k *remoteKernel) Prepare(t *object.Thread, gpu *arch.GPU, args []object.Value, m *lab.Memory) (program *ir.Program, bound []engine.Arg) {
	// The arguments need not cross: only the compiler sees them.
	k.atHome(t, func(home *object.Thread) { program, bound = k.target.(lab.Kernel).Prepare(home, gpu, args, m) })
	return program, bound
}
