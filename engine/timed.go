package engine

import (
	"cmp"
	"context"
	"slices"

	"warplab/engine/ir"
	"warplab/engine/memory"
	"warplab/engine/profile"
	"warplab/engine/sm"
	"warplab/engine/warp"
)

// timed simulates a launch cycle by cycle, in stretches of four steps: each SM
// runs alone, memory serves what they sent, each takes in its answers, and the
// dispatcher refills them.
type timed struct {
	*simulation
	l2         *memory.L2
	sms        []*sm.SM
	accounts   []*sm.Tally // by worker
	links      []sm.Link
	dispatcher *dispatcher
	inboxes    []inbox // by shard
	stretch    int64
	now        int64
	busy       []*sm.SM // scratch
}

// The work, beyond that of instructions, of one SM's stretch, of settling it,
// and of each request to L2.
const (
	stretchWork = 3
	settleWork  = 12
	packetWork  = 3
)

func newTimed(s *simulation, window profile.Window) *timed {
	g := s.GPU
	t := &timed{simulation: s, l2: memory.NewL2(g), stretch: int64(min(sm.MaxStretch, g.L2Latency, g.LaunchLatency))}
	t.inboxes = make([]inbox, s.machine.Shards)
	model := sm.NewModel(s.machine, t.l2, s.occupancy, s.Pick)
	model.MaxWork = s.MaxWork
	for _, tally := range s.tallies {
		t.accounts = append(t.accounts, model.NewTally(tally))
	}
	t.sms, s.cores = make([]*sm.SM, s.usedSMs()), make([]*warp.Core, s.usedSMs())
	s.pool.each(len(t.sms), len(t.sms) > fewSMs, func(_, i int) {
		t.sms[i] = sm.New(model, i)
		s.cores[i] = t.sms[i].Core
	})
	if window.SM < len(t.sms) {
		t.sms[window.SM].Trace(window)
	}
	t.links = sm.Connect(g, t.sms)
	t.dispatcher = newDispatcher(&s.grid, t.sms, g.DispatchRate)
	return t
}

func (t *timed) step(ctx context.Context) (idle bool, err error) {
	next := t.dispatcher.next()
	for _, s := range t.sms {
		next = min(next, s.Next)
	}
	if next == sm.Never {
		return true, nil
	}
	if next > sm.MaxCycles {
		return false, sm.TooLong(ir.Line{})
	}
	from := max(t.now, next-next%t.stretch)
	t.now = from + t.stretch

	t.pick(func(s *sm.SM) bool { return s.Next < t.now })
	t.overhead += stretchWork*int64(len(t.busy)) + int64(len(t.sms))/16
	t.pool.each(len(t.busy), t.heavy && t.Pick == nil, func(worker, i int) {
		if ctx.Err() == nil {
			t.busy[i].Run(from, t.now, t.accounts[worker])
		}
	})
	if err := cmp.Or(t.failure(), ctx.Err()); err != nil {
		return false, err
	}

	t.pick((*sm.SM).Pending)
	for _, s := range t.busy {
		t.overhead += settleWork
		for shard := range t.inboxes {
			t.overhead += packetWork * int64(len(s.Outbox(shard)))
		}
	}
	for i := range t.links {
		t.links[i].Carry(from)
	}
	t.commit(func(shard int) { t.inboxes[shard].serve(t.l2, t.busy, shard, from) })
	t.pool.each(len(t.busy), t.heavy, func(worker, i int) { t.busy[i].Settle(from, t.accounts[worker]) })

	if t.gridGathered() && !slices.ContainsFunc(t.sms, (*sm.SM).Starting) {
		var last int64
		for _, s := range t.sms {
			last = max(last, s.GridArrival())
		}
		for _, s := range t.sms {
			s.PassGridSync(max(last+int64(t.GPU.GridSyncLatency), t.now), t.accounts[0])
		}
	}
	t.dispatcher.run(t.now)
	return false, t.failure()
}

func (t *timed) pick(wanted func(*sm.SM) bool) {
	t.busy = t.busy[:0]
	for _, s := range t.sms {
		if wanted(s) {
			t.busy = append(t.busy, s)
		}
	}
}

// failure is the earliest of the SMs' failures.
func (t *timed) failure() (err error) {
	at := int64(sm.Never)
	for _, s := range t.sms {
		if s.Failure != nil && s.Core.Now < at {
			err, at = s.Failure, s.Core.Now
		}
	}
	return err
}

// settled reports whether every exit and every start so far has had its effect.
func (t *timed) settled() bool {
	return t.dispatcher.next() == sm.Never && !slices.ContainsFunc(t.sms, (*sm.SM).Starting)
}

func (t *timed) finish(run *profile.Run) {
	if run.Partial {
		run.Cycles = t.now
	}
	for _, s := range t.sms {
		run.Cycles = max(run.Cycles, s.Summary.End)
	}
	for _, s := range t.sms {
		s.Finish(run.Cycles, t.accounts[0])
		run.SMs = append(run.SMs, s.Summary)
		if s.Recorder != nil {
			run.Trace = s.Recorder.Finish(run.Cycles)
		}
	}
	for _, tally := range t.accounts {
		tally.Close()
	}
	run.Memory = t.l2.Traffic()
}
