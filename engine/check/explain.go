package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"warplab/engine/ir"
	"warplab/engine/profile"
	"warplab/engine/warp"
)

// explain folds the notes of one kind on the same source lines into one finding.
func (c *Checker) explain(seen notes) (findings []profile.Finding) {
	type fold struct {
		kind       string
		low, other int32
	}
	foldOf := func(n *note) fold {
		a, b := c.m.Program.Code[n.first].Line, c.m.Program.Code[n.second].Line
		return fold{kinds[n.problem], min(a, b), max(a, b)}
	}
	all := slices.SortedFunc(maps.Values(seen.all), func(a, b *note) int {
		x, y := foldOf(a), foldOf(b)
		return cmp.Or(cmp.Compare(x.low, y.low), cmp.Compare(x.other, y.other), cmp.Compare(a.problem, b.problem),
			a.example.compare(b.example), cmp.Compare(a.first, b.first), cmp.Compare(a.second, b.second), cmp.Compare(a.region, b.region))
	})
	raced := map[[2]int32]bool{}
	for _, n := range all {
		if n.problem == race {
			raced[[2]int32{n.first, n.region}], raced[[2]int32{n.second, n.region}] = true, true
		}
	}
	places := map[fold]int{}
	for _, n := range all {
		if n.problem == unwritten && raced[[2]int32{n.first, n.region}] && !n.apartFrom(seen.racedIn(n.region), uint32(c.sites[n.first].bytes)) {
			continue
		}
		f := foldOf(n)
		if _, known := places[f]; !known {
			places[f] = len(findings)
			lines := slices.Compact([]ir.Line{c.m.LineOf(n.first), c.m.LineOf(n.second)})
			slices.SortStableFunc(lines, func(a, b ir.Line) int { return cmp.Compare(a.Number, b.Number) })
			findings = append(findings, profile.Finding{Kind: f.kind, Lines: lines, Message: c.message(n)})
		}
		findings[places[f]].Count += n.count
	}
	return findings
}

var kinds = [...]string{skipped: "barrier", apart: "barrier", noSource: "barrier", race: "race", unwritten: "uninitialised"}

func (c *Checker) message(n *note) string {
	name := func(t thread) string {
		if t == anyone {
			return "a thread"
		}
		return c.m.Thread(t.block(), t.inBlock())
	}
	first, second := name(n.example.first), name(n.example.second)
	line, otherLine := c.m.LineOf(n.first).Number, c.m.LineOf(n.second).Number
	switch in := &c.m.Program.Code[n.first]; {
	case n.problem == race:
		return fmt.Sprintf("%s is %s by %s on line %d and %s by %s on line %d, and nothing orders the two. %s",
			c.element(n), c.verb(n.first), first, line, c.verb(n.second), second, otherLine, c.raceFix(n))
	case n.problem == unwritten:
		return fmt.Sprintf("%s is %s by %s on line %d, but nothing has written it. %s", c.element(n), c.verb(n.first), first, line, unwrittenFix(n.region))
	case n.problem == apart:
		return fmt.Sprintf("While %s waits at the barrier on line %d, %s waits at the one on line %d. "+
			"All threads of a block must reach the same barrier: move it out of the branch or loop in which they differ.", first, line, second, otherLine)
	case n.problem == noSource:
		return fmt.Sprintf("The shuffle on line %d gives %s the value of a lane that does not take part, so the result is undefined. "+
			"Let all 32 lanes reach the shuffle, and give those with no data a neutral value such as 0.", line, first)
	case in.Op.Collective():
		return fmt.Sprintf("The %s on line %d is reached by %s but not by %s, which its mask names. "+
			"Move it out of the branch or loop in which they differ, or pass a mask of the lanes that do come.", collectives[in.Op], line, first, second)
	}
	return fmt.Sprintf("The barrier on line %d is reached by %s but not by %s. "+
		"All threads of a block must reach it: move it out of the branch or loop in which they differ, and guard only the work.", line, first, second)
}

var collectives = map[ir.Op]string{
	ir.OpShuffle: "shuffle", ir.OpVote: "vote", ir.OpMatch: "match", ir.OpReduce: "warp reduction", ir.OpSyncWarp: "syncwarp",
}

func (c *Checker) verb(pc int32) string {
	switch c.sites[pc].op {
	case ir.OpStore:
		return "written"
	case ir.OpAtomic:
		return "updated atomically"
	}
	return "read"
}

// element names the array element of a note's example.
func (c *Checker) element(n *note) string {
	offset, space := int64(n.example.address), ir.Shared
	switch n.region {
	case inShared:
	case inLocal:
		space = ir.Local
	case inRegisters:
		return warp.Element(&c.m.Program.Variables[c.m.Program.Code[n.first].Aux].Layout, offset)
	default:
		return warp.Element(&c.m.Regions[n.region].Layout, offset)
	}
	v := c.m.VariableAt(space, offset)
	if v == nil {
		return fmt.Sprintf("Byte %d of %v memory", offset, space)
	}
	return warp.Element(&v.Layout, offset-int64(v.Offset))
}

// raceFix says how a race of this shape is usually fixed.
func (c *Checker) raceFix(n *note) string {
	a, b := &c.sites[n.first], &c.sites[n.second]
	oneLine := c.m.Program.Code[n.first].Line == c.m.Program.Code[n.second].Line
	switch d := n.example.first.to(n.example.second); {
	case a.class&b.class&strong != 0:
		return "An atomic of block scope is not atomic for other blocks: use device scope."
	case oneLine && a.op == ir.OpStore && b.op == ir.OpStore:
		return "They write different values, and either may win. Give each thread its own element, let one thread write, or combine the values with an atomic."
	case oneLine && d == sameGrid:
		return "If threads update one element, use an atomic. If they read each other's elements, write the results to a second array."
	case oneLine:
		return "If threads update one element, use an atomic. If they read each other's elements, read into a variable, call syncthreads(), and then write."
	case d == sameGrid:
		return "A barrier does not reach across blocks. Split the work into two launches, use atomics for both accesses, " +
			"or signal through an atomic with threadfence() before it in the one thread and after it in the other."
	case d == sameWarp:
		return "Put syncthreads() between them. The lanes of a warp need not run in step from CC 7.0 on; if only one warp is involved, syncwarp() is enough."
	}
	return "Put syncthreads() between them, where every thread of the block reaches it."
}

func unwrittenFix(region int32) string {
	switch region {
	case inShared:
		return "Shared memory starts with whatever was left in it: write every element that is read, then call syncthreads()."
	case inLocal, inRegisters:
		return "A local array starts with whatever was left in it: set its elements first."
	}
	return "A new device array holds whatever was left in it: fill it first, or copy one from the host with to_device()."
}
