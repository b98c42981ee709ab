package lab

import (
	"math"

	"warplab/dsl/cell"
	"warplab/dsl/object"
	"warplab/engine/arch"
	"warplab/engine/memory"
	"warplab/plots"
)

const accessDoc = `

index is a function of the lane, or 32 element indices; None leaves a lane idle.
bytes is the element's size: 1, 2, 4, 8 or 16. op is "load", "store" or "atomic".`

var (
	sharedAccessType = object.NewType("SharedAccess", "What one warp's access to shared memory costs. Display it to see its lanes on the banks.")
	globalAccessType = object.NewType("GlobalAccess", "What one warp's access to global memory costs. Display it to see what is fetched and used.")
	occupancyType    = object.NewType("Occupancy", "How many blocks of one shape fit on an SM. Display it to see what would change that.")

	sharedAccessMethod = object.Method("shared_access(index, bytes=4, op='load')", "Counts the bank conflicts of one warp's access."+accessDoc,
		func(t *object.Thread, g *gpuValue, a object.Args) object.Value {
			access := readAccess(t, a)
			return &sharedAccess{g.table, access, memory.Banks(g.table, access)}
		})
	globalAccessMethod = object.Method("global_access(index, bytes=4, op='load')",
		"Counts the transactions of one warp's access to an aligned array."+accessDoc,
		func(t *object.Thread, g *gpuValue, a object.Args) object.Value {
			result := &globalAccess{gpu: g.table, access: readAccess(t, a)}
			result.transactions, result.bytes = memory.Traffic(g.table, memory.Coalesce(g.table, result.access, nil))
			return result
		})
	occupancyMethod = object.Method("occupancy(threads, registers=0, shared=0)",
		"Works out how many blocks fit on an SM, from a block's threads, a thread's registers and a block's bytes of shared memory.",
		func(t *object.Thread, g *gpuValue, a object.Args) object.Value {
			return newOccupancy(g.table, size(t, "threads", a[0], 1), size(t, "registers", a[1], 0), size(t, "shared", a[2], 0))
		})
)

func init() {
	defineFigures(sharedAccessType.Define(saveMethod()), sharedFigures)
	defineFigures(globalAccessType.Define(saveMethod()), globalFigures)
	defineFigures(occupancyType.Define(saveMethod()), occupancyFigures)
}

func readAccess(t *object.Thread, a object.Args) *arch.Access {
	access := &arch.Access{Bytes: elementBytes(t, a[1]), Kind: arch.AccessKind(choice(t, "op", a[2], "load", "store", "atomic"))}
	for lane, v := range laneIndices(t, a[0]) {
		if v == object.None {
			continue
		}
		index := integer(t, "an index", v)
		if most := math.MaxUint32 / access.Bytes; index < 0 || index > most {
			panic(object.ValueError.Errorf("lane %d has index %d, and an index must be from 0 to %d, or None for an idle lane", lane, index, most))
		}
		access.Addr[lane] = uint32(index * access.Bytes)
		access.Mask |= 1 << lane
	}
	return access
}

func laneIndices(t *object.Thread, index object.Value) (indices []object.Value) {
	if object.IsCallable(index) {
		for lane := range arch.WarpSize {
			indices = append(indices, t.Call(index, object.Int(lane)))
		}
		return indices
	}
	if t.TryIterate(index) == nil {
		panic(object.TypeError.Errorf("index must be a function of the lane or a list of 32 indices, not %s", object.TypeName(index)))
	}
	for v := range t.Each(index) {
		if indices = append(indices, v); len(indices) > arch.WarpSize {
			panic(object.ValueError.Errorf("a warp has 32 lanes, and index has more items than that"))
		}
	}
	if len(indices) < arch.WarpSize {
		panic(object.ValueError.Errorf("a warp has 32 lanes, and index has %s; give None for an idle lane", object.Count(len(indices), "item")))
	}
	return indices
}

type sharedAccess struct {
	gpu    *arch.GPU
	access *arch.Access
	cost   memory.BankCost
}

var sharedFigures = []figure[*sharedAccess]{
	intFigure("degree", `The n of "n-way conflict": the most passes that any one phase takes.`, func(a *sharedAccess) int { return a.cost.Degree }),
	intFigure("wavefronts", "The passes of all phases, as Nsight Compute counts them.", func(a *sharedAccess) int { return a.cost.Wavefronts }),
	intFigure("replays", "The passes that conflicts add.", func(a *sharedAccess) int { return a.cost.Replays }),
	intFigure("cycles", "The cycles for which the access holds the banks.", func(a *sharedAccess) int { return a.cost.Cycles }),
}

func (*sharedAccess) Type() *object.Type                      { return sharedAccessType }
func (a *sharedAccess) figures(t *object.Thread) *object.Dict { return dictOf(t, a, sharedFigures) }
func (a *sharedAccess) Repr(t *object.Thread) string          { return recordRepr(t, a) }
func (a *sharedAccess) picture(*object.Thread) *plots.Display {
	return plots.SharedAccess(a.gpu, a.access)
}
func (a *sharedAccess) Display(t *object.Thread) cell.Bundle { return a.picture(t).Bundle() }

type globalAccess struct {
	gpu                 *arch.GPU
	access              *arch.Access
	transactions, bytes int
}

var globalFigures = []figure[*globalAccess]{
	intFigure("transactions", "Transactions for the whole warp. From CC 3.0 each is a 32-byte sector.", func(a *globalAccess) int { return a.transactions }),
	intFigure("bytes_moved", "The bytes in those transactions.", func(a *globalAccess) int { return a.bytes }),
	intFigure("bytes_used", "The distinct bytes that the lanes asked for.", (*globalAccess).used),
	floatFigure("efficiency", "bytes_used over bytes_moved.", func(a *globalAccess) float64 { return float64(a.used()) / float64(max(a.bytes, 1)) }),
}

func (a *globalAccess) used() int                             { return memory.DistinctAddresses(a.access) * a.access.Bytes }
func (*globalAccess) Type() *object.Type                      { return globalAccessType }
func (a *globalAccess) figures(t *object.Thread) *object.Dict { return dictOf(t, a, globalFigures) }
func (a *globalAccess) Repr(t *object.Thread) string          { return recordRepr(t, a) }
func (a *globalAccess) picture(*object.Thread) *plots.Display {
	return plots.GlobalAccess(a.gpu, a.access)
}
func (a *globalAccess) Display(t *object.Thread) cell.Bundle { return a.picture(t).Bundle() }

type occupancy struct {
	arch.Occupancy
	gpu                        *arch.GPU
	threads, registers, shared int
}

func newOccupancy(gpu *arch.GPU, threads, registers, shared int) *occupancy {
	return &occupancy{gpu.Occupancy(threads, registers, shared), gpu, threads, registers, shared}
}

var occupancyFigures = []figure[*occupancy]{
	intFigure("blocks", "The blocks that fit on one SM; 0 if none does.", func(o *occupancy) int { return o.Blocks }),
	intFigure("warps", "The warps of those blocks.", func(o *occupancy) int { return o.Warps }),
	floatFigure("fraction", "Those warps over the SM's warp slots.", func(o *occupancy) float64 { return o.Fraction }),
	textFigure("limiter", `What runs out first: "warps", "blocks", "registers" or "shared".`, func(o *occupancy) string { return o.Limiter.String() }),
	{"limits", "The blocks that each resource alone would allow; None for one that the block does not use.", func(_ *object.Thread, o *occupancy) object.Value {
		return byResource(func(r arch.Resource) object.Value {
			if o.Limits[r] == arch.Unlimited {
				return object.None
			}
			return object.Int(o.Limits[r])
		})
	}},
}

func byResource(get func(arch.Resource) object.Value) *object.Dict {
	d := object.NewDict()
	for r := range arch.NumResources {
		d.SetStr(r.String(), get(r))
	}
	return d
}

func (*occupancy) Type() *object.Type                      { return occupancyType }
func (o *occupancy) figures(t *object.Thread) *object.Dict { return dictOf(t, o, occupancyFigures) }
func (o *occupancy) Repr(t *object.Thread) string          { return recordRepr(t, o) }
func (o *occupancy) Display(t *object.Thread) cell.Bundle  { return o.picture(t).Bundle() }
func (o *occupancy) picture(*object.Thread) *plots.Display {
	return plots.Occupancy(o.gpu, o.threads, o.registers, o.shared)
}
