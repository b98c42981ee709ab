package engine

import (
	"cmp"
	"context"
	"errors"

	"warplab/engine/ir"
	"warplab/engine/profile"
	"warplab/engine/warm"
)

// Run runs a launch. A failure that the user caused is an *ir.Error; otherwise
// it is the context's error or Pick's. Buffers are then as they were before.
// After a deadlock the run up to that point is returned too.
func Run(ctx context.Context, l Launch) (*profile.Run, error) {
	l.Registers, l.MaxWork = cmp.Or(l.Registers, l.Program.Registers), cmp.Or(l.MaxWork, DefaultMaxWork)
	occupancy, err := l.fit()
	if err != nil {
		return nil, err
	}
	if l.Grid.Count() > fewSMs {
		warm.HoldCollector()
		defer warm.ReleaseCollector()
	}
	globals := map[int]*Buffer{}
	for i, v := range l.Program.Variables {
		if v.Space == ir.Global {
			globals[i] = &Buffer{Layout: v.Layout, Data: v.Data}
		}
	}
	again := &replay{launch: l, occupancy: occupancy, globals: globals}
	if l.Pick != nil {
		l.Pick = again.recording(l.Pick)
	}
	s, err := newSimulation(l, occupancy, globals)
	if err != nil {
		return nil, err
	}
	defer s.pool.close()
	if err := s.affordable(); err != nil {
		return nil, err
	}

	var how stepper
	if l.Timing {
		how = newTimed(s, profile.Window{})
	} else {
		how = newUntimed(s)
	}
	succeeded := false
	defer func() { // also if Pick or Progress panics
		if !succeeded {
			s.saved.restore()
		}
	}()
	if l.Check && !l.Program.Declared {
		s.checker = newChecker(s)
	}
	err = s.simulate(ctx, how, func() bool { return false })
	if failure, ok := errors.AsType[*ir.Error](err); err != nil && (!ok || failure.Kind != ir.Deadlock) {
		return nil, err
	}

	run := s.summarise(how, err != nil)
	if l.Timing {
		again.keep(s.saved.inputs(), run)
	}
	if succeeded = err == nil; succeeded && s.checker == nil {
		s.saved.trustWrites()
	}
	return run, err
}
