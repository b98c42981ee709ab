package check

import "cmp"

// problem is a kind of finding.
type problem int32

const (
	skipped  problem = iota // some threads went round a barrier or a collective
	apart                   // threads met at different barriers
	noSource                // a shuffle read from a lane that took no part
	race
	unwritten
)

// The memories that are not regions.
const (
	inShared = -1
	inLocal  = -2
	// inRegisters is a local array that the compiler keeps in registers.
	inRegisters = -3
)

// A topic is what problems must share to be counted together while a launch runs.
type topic struct {
	problem       problem
	first, second int32 // PCs
	region        int32
}

// An example is one case of a topic, with a thread for each of its instructions.
type example struct {
	address       uint32
	first, second thread
}

// anyone stands in an example whose thread was not kept.
const anyone = ^thread(0)

// compare orders examples, so that the one shown does not depend on who saw it.
func (e example) compare(other example) int {
	return cmp.Or(cmp.Compare(max(e.first, e.second), max(other.first, other.second)),
		cmp.Compare(e.first, other.first), cmp.Compare(e.second, other.second), cmp.Compare(e.address, other.address))
}

type note struct {
	topic
	example example
	count   int64
	// starts is where each of the reads of an unwritten note begins.
	starts addressSet
}

// notes is what one goroutine has seen.
type notes struct {
	all  map[topic]*note
	last *note
	// raced is the bytes that races are about, by region.
	raced map[int32]*addressSet
}

func (n *notes) racedIn(region int32) *addressSet {
	if n.raced[region] == nil {
		if n.raced == nil {
			n.raced = map[int32]*addressSet{}
		}
		n.raced[region] = &addressSet{}
	}
	return n.raced[region]
}

func (n *notes) add(t topic, e example, count int64) *note {
	if n.last == nil || n.last.topic != t {
		if n.last = n.all[t]; n.last == nil {
			if n.all == nil {
				n.all = map[topic]*note{}
			}
			n.last = &note{topic: t, example: e}
			n.all[t] = n.last
		}
	}
	if n.last.count += count; e.compare(n.last.example) < 0 {
		n.last.example = e
	}
	return n.last
}

func (n *notes) merge(other notes) {
	for _, o := range other.all {
		n.add(o.topic, o.example, o.count).starts.merge(&o.starts)
	}
	for region, bytes := range other.raced {
		n.racedIn(region).merge(bytes)
	}
}
