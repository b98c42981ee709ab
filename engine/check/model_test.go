package check_test

// A plain statement of the rule, with a vector clock for each thread and every
// access kept for each byte.

type vector map[int]int // by thread: how many of its steps are past

func (v vector) add(other vector) {
	for t, n := range other {
		v[t] = max(v[t], n)
	}
}

type modelThread struct {
	past, published, seen vector
}

type modelAccess struct {
	thread, time, line int
	write, atomic      bool
}

type location struct{ block, address int } // block is -1 for global memory

type model struct {
	threads  []modelThread
	accesses map[location][]modelAccess
	races    map[[2]int]bool // pairs of lines
}

func newModel(threads int) *model {
	m := &model{accesses: map[location][]modelAccess{}, races: map[[2]int]bool{}}
	for t := range threads {
		m.threads = append(m.threads, modelThread{vector{t: 1}, vector{}, vector{}})
	}
	return m
}

func (m *model) access(at location, a modelAccess) {
	past := m.threads[a.thread].past
	a.time = past[a.thread]
	for _, earlier := range m.accesses[at] {
		if (earlier.write || a.write) && !(earlier.atomic && a.atomic) && earlier.time > past[earlier.thread] {
			m.races[[2]int{min(earlier.line, a.line), max(earlier.line, a.line)}] = true
		}
	}
	m.accesses[at] = append(m.accesses[at], a)
}

// meet is a barrier at which the hearers learn all that the tellers know.
func (m *model) meet(tellers, hearers []int) {
	all := modelThread{vector{}, vector{}, vector{}}
	for _, t := range tellers {
		all.add(m.threads[t])
		m.threads[t].past[t]++
	}
	for _, t := range hearers {
		m.threads[t].add(all)
	}
}

func (t modelThread) add(other modelThread) {
	t.past.add(other.past)
	t.published.add(other.published)
	t.seen.add(other.seen)
}

func (m *model) fence(thread int) {
	t := m.threads[thread]
	t.past.add(t.seen)
	t.published.add(t.past)
	t.past[thread]++
}

// signal passes a flag of its own from one thread to another.
func (m *model) signal(from, to int) { m.threads[to].seen.add(m.threads[from].published) }
