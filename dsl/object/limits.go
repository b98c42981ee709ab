package object

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/metrics"
	"time"
)

// Limits bounds what a cell may use. docs/limits.md explains each.
type Limits struct {
	Recursion   int   // nested calls, or levels of nested data
	Items       int   // items in one list, tuple, dict or set
	StringBytes int   // bytes in one string
	IntBits     int   // bits in one integer
	ArrayBytes  int64 // bytes in one array
	Memory      int64 // bytes of live data in the process
	Work        int64 // simulated work in one launch; 0 means the engine's default
	// Fixed keeps cells from raising any of these.
	Fixed bool
}

// DefaultLimits returns limits well above what a course needs.
func DefaultLimits() Limits { return Limits{}.OrDefault() }

// OrDefault replaces each zero limit with its default.
func (l Limits) OrDefault() Limits {
	l.Recursion, l.Items = cmp.Or(l.Recursion, 1000), cmp.Or(l.Items, 1<<25)
	l.StringBytes, l.IntBits = cmp.Or(l.StringBytes, 1<<28), cmp.Or(l.IntBits, 1<<20)
	l.ArrayBytes, l.Memory = cmp.Or(l.ArrayBytes, 1<<30), cmp.Or(l.Memory, 1<<30)
	return l
}

const (
	valueBytes = 16 // one Value in a slice
	// memorySlack is how much may be allocated between two looks at the heap.
	memorySlack = 8 << 20
	watchPeriod = 10 * time.Millisecond
	// Go collects garbage whenever the heap has doubled, which for a small heap
	// is all the time. A cell that runs for long holds this much unused memory.
	ballastBytes = 16 << 20
)

type memoryMeter struct {
	unchecked int64 // bytes reserved since the last look
	atStart   int64 // the heap when the cell began
	live      int64 // the heap after the last forced collection
}

// Reserve raises MemoryError unless there is room for so many more bytes. Call
// it before an allocation whose size the user controls. Nothing need be given
// back: the measure is the live heap.
func (t *Thread) Reserve(bytes int64) {
	if bytes < 0 || bytes > t.Limits.Memory {
		panic(t.outOfMemory())
	}
	if t.memory.unchecked += bytes; t.memory.unchecked > memorySlack {
		t.checkMemory(bytes)
	}
}

// ReserveItems is Reserve for a container that is to hold n items.
func (t *Thread) ReserveItems(n int) {
	t.CheckItems(n)
	t.Reserve(int64(n) * valueBytes)
}

// CheckItems raises MemoryError if no container may hold n items.
func (t *Thread) CheckItems(n int) {
	if n > t.Limits.Items || n < 0 {
		panic(overLimit(MemoryError, "a container may hold at most %d items", t.Limits.Items, "items"))
	}
}

// ReserveString is Reserve for a string of n bytes.
func (t *Thread) ReserveString(n int) {
	t.CheckString(n)
	t.Reserve(int64(n))
}

// CheckString raises MemoryError if no string may hold n bytes.
func (t *Thread) CheckString(n int) {
	if n > t.Limits.StringBytes || n < 0 {
		panic(overLimit(MemoryError, "a string may hold at most %d bytes", t.Limits.StringBytes, "string_bytes"))
	}
}

// ReserveArray is Reserve for an array. A negative size stands for one that overflowed.
func (t *Thread) ReserveArray(bytes int64) {
	if bytes > t.Limits.ArrayBytes || bytes < 0 {
		panic(overLimit(MemoryError, "an array may hold at most %d bytes", t.Limits.ArrayBytes, "array_bytes"))
	}
	t.Reserve(bytes)
}

// CheckBits raises OverflowError if no integer may have so many bits.
func (t *Thread) CheckBits(bits float64) {
	if bits > float64(t.Limits.IntBits) {
		panic(overLimit(OverflowError, "an integer may have at most %d bits", t.Limits.IntBits, "int_bits"))
	}
}

func overLimit(class *Type, format string, limit any, setting string) *Exception {
	e := class.Errorf(format, limit)
	e.Hint = fmt.Sprintf("The setting is limits.%s.", setting)
	return e
}

func (t *Thread) outOfMemory() *Exception {
	return overLimit(MemoryError, "all values together may take at most %d MiB; del those you no longer need", t.Limits.Memory>>20, "memory")
}

// checkMemory lets a cell that allocates little run even when memory is full, so
// that the user can look at variables and delete them.
func (t *Thread) checkMemory(more int64) {
	m := &t.memory
	m.unchecked = 0
	// The margin keeps a heap just under the limit from being collected at every look.
	if heapBytes()+more <= max(t.Limits.Memory, m.atStart+memorySlack, m.live+t.Limits.Memory/16) {
		return
	}
	t.text.entries = [len(t.text.entries)]indexedText{}
	runtime.GC()
	m.live = heapBytes()
	m.atStart = min(m.atStart, m.live)
	if m.live+more > max(t.Limits.Memory, m.atStart+memorySlack) {
		m.live = 0
		panic(t.outOfMemory())
	}
}

func heapBytes() int64 {
	samples := [...]metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(samples[:])
	return int64(samples[0].Value.Uint64() + samples[1].Value.Uint64())
}

// watch asks for the thread's attention at once on an interrupt, and now and
// then so that it looks at the heap.
func (t *Thread) watch() (stop func()) {
	t.text, t.memory.atStart = textCache{}, heapBytes()
	done, interrupted, attention := make(chan struct{}), t.Ctx.Done(), t.attention
	attention.Store(t.Ctx.Err() != nil)
	memory := t.Limits.Memory
	go func() {
		ticker := time.NewTicker(watchPeriod)
		defer ticker.Stop()
		var ballast []byte
		defer func() { runtime.KeepAlive(ballast) }()
		for {
			select {
			case <-done:
				return
			case <-interrupted:
				interrupted = nil
			case <-ticker.C:
				if ballast == nil {
					ballast = make([]byte, min(ballastBytes, memory/64))
				}
			}
			attention.Store(true)
		}
	}()
	return func() { close(done) }
}
