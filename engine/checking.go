package engine

import (
	"warplab/engine/check"
	"warplab/engine/profile"
	"warplab/engine/warp"
)

// checker ties the search for bugs into a launch. A nil one does nothing.
type checker struct {
	*check.Checker
	simulation *simulation
}

// newChecker sets the Watcher of each of the simulation's cores.
func newChecker(s *simulation) *checker { return &checker{check.New(s.machine, s.cores), s} }

// beforeCommit comes before a commit changes any memory.
func (c *checker) beforeCommit() {
	if c == nil || !c.Collect() {
		return
	}
	s := c.simulation
	s.pool.each(s.machine.Shards, s.heavy, func(_, shard int) { c.CheckShard(shard) })
}

// committed ends a commit, with its deferred accesses in the order they took place.
func (c *checker) committed(deferred []*warp.Deferred) {
	if c != nil {
		c.Committed(deferred)
	}
}

func (c *checker) findings() []profile.Finding {
	if c == nil {
		return nil
	}
	return c.Finish()
}
