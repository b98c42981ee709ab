package cuda

import (
	"fmt"

	"warplab/dsl/lab"
	"warplab/dsl/object"
	"warplab/engine/arch"
)

// device is a GPU under the names of CUDA's driver.
type device struct {
	scope
	gpu *arch.GPU
}

var deviceType = object.NewType("numba.cuda.Device", "The GPU that launches run on, as CUDA's driver describes it. use(gpu) changes it.")

func (*device) Type() *object.Type { return deviceType }

func (d *device) Repr(*object.Thread) string { return fmt.Sprintf("<CUDA device 0 '%s'>", d.gpu.Card) }

func currentDevice(t *object.Thread) *device {
	return &device{scope{object.None}, lab.CurrentGPU(t)}
}

func init() {
	attribute := func(name, doc string, read func(g *arch.GPU) object.Value) {
		deviceType.Define(object.Getter(name, doc, func(_ *object.Thread, d *device) object.Value { return read(d.gpu) }))
	}
	figure := func(name, doc string, read func(g *arch.GPU) int) {
		attribute(name, doc, func(g *arch.GPU) object.Value { return object.Int(read(g)) })
	}
	attribute("name", "The product's name.", func(g *arch.GPU) object.Value { return object.Str(g.Card) })
	deviceType.Define(object.Getter("compute_capability", "The generation, as (major, minor).", func(t *object.Thread, d *device) object.Value {
		return namedPair(t, "ComputeCapability", "major minor", int64(d.gpu.CC/10), int64(d.gpu.CC%10))
	}))
	figure("id", "The device's number: 0.", func(*arch.GPU) int { return 0 })
	figure("COMPUTE_CAPABILITY_MAJOR", "The generation's major number.", func(g *arch.GPU) int { return int(g.CC / 10) })
	figure("COMPUTE_CAPABILITY_MINOR", "The generation's minor number.", func(g *arch.GPU) int { return int(g.CC % 10) })
	figure("WARP_SIZE", "The threads in a warp.", func(*arch.GPU) int { return arch.WarpSize })
	figure("MULTIPROCESSOR_COUNT", "The number of SMs.", func(g *arch.GPU) int { return g.SMs })
	figure("MAX_THREADS_PER_BLOCK", "The most threads in a block.", func(g *arch.GPU) int { return g.MaxThreads })
	for _, name := range []string{"MAX_THREADS_PER_MULTIPROCESSOR", "MAX_THREADS_PER_MULTI_PROCESSOR"} {
		figure(name, "The most threads on one SM.", func(g *arch.GPU) int { return g.MaxWarps * arch.WarpSize })
	}
	figure("MAX_BLOCKS_PER_MULTIPROCESSOR", "The most blocks on one SM.", func(g *arch.GPU) int { return g.MaxBlocks })
	figure("MAX_SHARED_MEMORY_PER_BLOCK", "The bytes of shared memory that a block may declare.", func(g *arch.GPU) int { return min(g.BlockShared, 48<<10) })
	figure("MAX_SHARED_MEMORY_PER_BLOCK_OPTIN", "The same, with dynamic shared memory.", func(g *arch.GPU) int { return g.BlockShared })
	figure("MAX_SHARED_MEMORY_PER_MULTIPROCESSOR", "The bytes of shared memory on one SM.", func(g *arch.GPU) int { return g.SharedBytes })
	figure("MAX_REGISTERS_PER_BLOCK", "The most registers for one block.", func(g *arch.GPU) int { return g.BlockRegisters })
	figure("MAX_REGISTERS_PER_MULTIPROCESSOR", "The registers on one SM.", func(g *arch.GPU) int { return g.Registers })
	figure("TOTAL_CONSTANT_MEMORY", "The bytes of constant memory.", func(*arch.GPU) int { return 64 << 10 })
	figure("L2_CACHE_SIZE", "The bytes of L2 cache.", func(g *arch.GPU) int { return g.L2Bytes })
	figure("CLOCK_RATE", "The SM clock in kHz.", func(g *arch.GPU) int { return 1000 * g.ClockMHz })
	for axis, letter := range "XYZ" {
		figure(fmt.Sprintf("MAX_BLOCK_DIM_%c", letter), "The most threads in a block along this axis.", func(g *arch.GPU) int { return g.MaxBlock()[axis] })
		figure(fmt.Sprintf("MAX_GRID_DIM_%c", letter), "The most blocks in a grid along this axis.", func(g *arch.GPU) int { return g.MaxGrid()[axis] })
	}
}

// context is the driver's state for the device.
type context struct{}

var contextType = object.NewType("numba.cuda.Context", "The driver's state for the one device.")

func (context) Type() *object.Type { return contextType }

func init() {
	contextType.Define(
		object.Getter("device", "The GPU that launches run on.", func(t *object.Thread, _ context) object.Value { return currentDevice(t) }),
		object.Method("synchronize()", finished, nothing[context]),
		object.Method("get_memory_info()", "Returns (free, total) in bytes. Device arrays live in the session's memory, so both are its limit.",
			func(t *object.Thread, _ context, _ object.Args) object.Value {
				return namedPair(t, "MemoryInfo", "free total", t.Limits.Memory, t.Limits.Memory)
			}))
}

func namedPair(t *object.Thread, class, fields string, first, second int64) object.Value {
	pair := t.CallMethod(t.Import("collections"), "namedtuple", object.Str(class), object.Str(fields))
	return t.Call(pair, object.Int(first), object.Int(second))
}

func deviceFuncs() []object.Member {
	devices := func(t *object.Thread) object.Value { return object.NewList(currentDevice(t)) }
	return []object.Member{
		object.Func("is_available()", "Returns True: there is always a simulated GPU.", func(*object.Thread, object.Args) object.Value { return object.True }),
		object.Func("get_current_device()", "Returns the GPU that launches run on.",
			func(t *object.Thread, _ object.Args) object.Value { return currentDevice(t) }),
		object.Func("current_context()", "Returns the context of the one device.", func(*object.Thread, object.Args) object.Value { return context{} }),
		object.Func("select_device(device_id)", "Returns device 0, the only one. use(gpu) chooses what it is.",
			func(t *object.Thread, a object.Args) object.Value {
				if t.Int(a[0]) != 0 {
					panic(object.IndexError.Errorf("there is only device 0: choose another GPU with use(GPU(...))"))
				}
				return currentDevice(t)
			}),
		object.Func("list_devices()", "Returns a list of the one device.", func(t *object.Thread, _ object.Args) object.Value { return devices(t) }),
		object.Getter("gpus", "A list of the one device.", func(t *object.Thread, _ *object.Module) object.Value { return devices(t) }),
		object.Func("detect()", "Prints the device, and returns True.", func(t *object.Thread, _ object.Args) object.Value {
			g := lab.CurrentGPU(t)
			t.Print(fmt.Sprintf("Found 1 CUDA devices\nid 0    %s    [SIMULATED]\n    Compute Capability: %s\n", g.Card, g.CC))
			return object.True
		}),
		object.Func("close()", "Does nothing: there is no context to destroy.", func(*object.Thread, object.Args) object.Value { return nil }),
	}
}
