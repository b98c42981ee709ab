package engine

import (
	"warplab/engine/profile"
	"warplab/engine/warp"
)

// checker ties the search for bugs into a launch. A nil one does nothing.
type checker struct{}

// newChecker sets the Watcher of each of the simulation's cores.
func newChecker(*simulation) *checker { return nil }

// commitShard runs for each shard at once, after that shard's plain stores.
func (c *checker) commitShard(int) {}

// committed ends a commit, with its deferred accesses in the order they took place.
func (c *checker) committed([]*warp.Deferred) {}

func (c *checker) findings() []profile.Finding { return nil }

// beforeCommit comes before a commit changes any memory.
func (c *checker) beforeCommit() {}
