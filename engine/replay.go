package engine

import (
	"context"
	"slices"
	"sync"

	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/profile"
	"warplab/engine/sm"
)

// replay runs a launch again to trace another window. Runs are deterministic, so
// it needs only the inputs, and the choices of a user's scheduling policy.
type replay struct {
	launch    Launch
	occupancy arch.Occupancy
	globals   map[int]*Buffer
	picks     []uint8
	cycles    int64
	sms       int
	running   sync.Mutex // a replay changes the inputs, and puts them back
}

// recording wraps a policy so that its choices are kept.
func (r *replay) recording(pick sm.Picker) sm.Picker {
	return func(ready []Candidate, last *Candidate) (int, error) {
		chosen, err := pick(ready, last)
		r.picks = append(r.picks, uint8(chosen))
		return chosen, err
	}
}

// keep swaps the user's buffers for private ones, and offers the replay to a run.
func (r *replay) keep(inputs map[*Buffer]*Buffer, run *profile.Run) {
	r.launch.Args = slices.Clone(r.launch.Args)
	for i := range r.launch.Args {
		r.launch.Args[i].Buffer = inputs[r.launch.Args[i].Buffer]
	}
	for i, buffer := range r.globals {
		r.globals[i] = inputs[buffer]
	}
	// The program's constants may be set again before the next launch.
	program := *r.launch.Program
	program.Variables = slices.Clone(program.Variables)
	for i := range program.Variables {
		if v := &program.Variables[i]; v.Space == ir.Constant {
			v.Data = slices.Clone(v.Data)
		}
	}
	r.launch.Program, r.launch.Progress, r.launch.Pick = &program, nil, nil
	r.cycles, r.sms, run.Retrace = run.Cycles, len(run.SMs), r.trace
}

func (r *replay) trace(ctx context.Context, window profile.Window) (*profile.Trace, error) {
	if window.SM < 0 || window.SM >= r.sms {
		return nil, ir.Errorf(ir.LaunchError, ir.Line{}, "this launch ran on SMs 0 to %d, not on SM %d", r.sms-1, window.SM)
	}
	r.running.Lock()
	defer r.running.Unlock()
	l := r.launch
	if picks := r.picks; picks != nil {
		l.Pick = func([]Candidate, *Candidate) (int, error) {
			chosen := picks[0]
			picks = picks[1:]
			return int(chosen), nil
		}
	}
	s, err := newSimulation(l, r.occupancy, r.globals)
	if err != nil {
		return nil, err
	}
	defer s.pool.close()
	t := newTimed(s, window)
	defer s.saved.restore()
	traced := t.sms[window.SM]
	// Once the window has passed and its blocks have ended, the rest adds nothing.
	done := func() bool { return window.To > 0 && t.now >= window.To && !traced.Holds(window.To) }
	if err := s.simulate(ctx, t, done); err != nil && t.now < r.cycles {
		return nil, err
	}
	end := min(max(t.now, traced.Summary.End), r.cycles)
	traced.Finish(end, t.accounts[0])
	return traced.Recorder.Finish(r.cycles), nil
}
