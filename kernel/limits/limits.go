// Package limits keeps the process within the CPU and memory that it was given.
package limits

import (
	"cmp"
	"fmt"
	"log"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"strings"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"
)

// ExitOutOfMemory is the exit status of a process that outgrew its memory.
const ExitOutOfMemory = 86

// MinMemory is the least in which a kernel can do anything useful.
const MinMemory = 128 << 20

const watchInterval = 100 * time.Millisecond

// Limits is what a process may use. Zero means no limit.
type Limits struct {
	Memory int64
	CPUs   float64
}

// Resolve fills in what was not asked for from JupyterHub's MEM_LIMIT and
// CPU_LIMIT. The memory never exceeds that of the container or batch job; the Go
// runtime does the same for processors by itself.
func (l Limits) Resolve() (Limits, error) {
	if text := os.Getenv("MEM_LIMIT"); text != "" && l.Memory == 0 {
		size, err := ParseSize(text)
		if err != nil {
			return l, fmt.Errorf("MEM_LIMIT: %w", err)
		}
		l.Memory = size
	}
	if text := os.Getenv("CPU_LIMIT"); text != "" && l.CPUs == 0 {
		cpus, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return l, fmt.Errorf("CPU_LIMIT: %q is not a number of processors", text)
		}
		l.CPUs = cpus
	}
	if !(l.CPUs >= 0) {
		return l, fmt.Errorf("%v is not a number of processors", l.CPUs)
	}
	if l.Memory != 0 && l.Memory < MinMemory {
		return l, fmt.Errorf("a memory limit of %s is too small: give at least %s", FormatSize(l.Memory), FormatSize(MinMemory))
	}
	if group, err := memlimit.FromCgroup(); err == nil && group < math.MaxInt64 {
		l.Memory = min(cmp.Or(l.Memory, math.MaxInt64), int64(group))
	}
	return l, nil
}

// ForValues is how much of the memory a cell's values may take before the language
// raises MemoryError. The rest is for garbage, the simulator and the program itself.
func (l Limits) ForValues() int64 { return l.Memory / 2 }

// Enforce applies the limits for the rest of the process's life.
func (l Limits) Enforce() {
	if l.CPUs > 0 && l.CPUs < float64(runtime.GOMAXPROCS(0)) {
		runtime.GOMAXPROCS(int(math.Ceil(l.CPUs)))
	}
	if l.Memory > 0 {
		debug.SetMemoryLimit(l.Memory / 4 * 3)
		go l.watch()
	}
}

// watch is the last resort, for memory that the language failed to refuse. Ending
// one kernel is better than letting it take a shared machine down.
func (l Limits) watch() {
	for range time.Tick(watchInterval) {
		if inUse() <= l.Memory {
			continue
		}
		if debug.FreeOSMemory(); inUse() > l.Memory {
			log.Printf("out of memory: the limit is %s", FormatSize(l.Memory))
			os.Exit(ExitOutOfMemory)
		}
	}
}

func inUse() int64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() - samples[1].Value.Uint64())
}

// ParseSize reads a size such as "512MiB". As in JupyterHub, "2G" means 2 GiB.
func ParseSize(text string) (int64, error) {
	spelled := text
	if strings.TrimRight(text, "KMGTkmgt") != text {
		spelled += "iB"
	}
	size, err := humanize.ParseBytes(spelled)
	if err != nil || size > math.MaxInt64 {
		return 0, fmt.Errorf("%q is not a size such as 512MiB or 2G", text)
	}
	return int64(size), nil
}

// FormatSize writes a size for people.
func FormatSize(bytes int64) string { return humanize.IBytes(uint64(bytes)) }
