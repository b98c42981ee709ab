package passes

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"warplab/engine"
	"warplab/engine/arch"
	"warplab/engine/ir"
	"warplab/engine/isa"
)

const threads = 32

var (
	firstSeed = flag.Uint64("first", 0, "the first seed of the random kernels")
	seeds     = flag.Uint64("seeds", 200, "how many random kernels to try")
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func preset(name string) *arch.GPU { return must(arch.Preset(name)) }

// verified compiles k with the verifier around each pass.
func verified(t *testing.T, k *ir.Kernel, g *arch.GPU, o Options) *ir.Program {
	t.Helper()
	f := enterSSA(k, g, o)
	if err := f.verify(); err != nil {
		t.Fatalf("on entering SSA form: %v", err)
	}
	for _, p := range optimisations {
		p.run(f)
		if err := f.verify(); err != nil {
			t.Fatalf("after %s: %v", p.name, err)
		}
	}
	p := f.finish()
	if !f.irreducible {
		checkLayout(t, p)
	}
	return p
}

// checkLayout tests the promise of ir.Program: loops nest, and are entered only at their top.
func checkLayout(t *testing.T, p *ir.Program) {
	t.Helper()
	if last := p.Code[len(p.Code)-1]; last.Guard.Valid() || last.Op != ir.OpExit && last.Op != ir.OpBranch {
		t.Fatalf("the code runs off its end:\n%s", listing(p))
	}
	for end, back := range p.Code {
		if back.Op != ir.OpBranch || int(back.Target) > end {
			continue
		}
		for pc, in := range p.Code {
			if outside := pc < int(back.Target) || pc > end; outside && in.Op == ir.OpBranch && in.Target > back.Target && int(in.Target) <= end {
				t.Fatalf("%d branches into the loop that ends at %d:\n%s", pc, end, listing(p))
			}
		}
	}
}

func listing(p *ir.Program) string {
	var text strings.Builder
	for pc := range p.Code {
		free := ""
		if p.Code[pc].Is(ir.Free) {
			free = "\t(free)"
		}
		fmt.Fprintf(&text, "%4d  %s%s\n", pc, isa.Format(p, pc), free)
	}
	return text.String()
}

func runRandom(p *ir.Program, g *arch.GPU, seed uint64) ([]byte, error) {
	r := rand.New(rand.NewPCG(seed, 2))
	out := &engine.Buffer{Name: "out", Element: ir.S32, Data: make([]byte, 4*cells*threads)}
	for i := range out.Data {
		out.Data[i] = byte(r.Uint32())
	}
	_, err := engine.Run(context.Background(), engine.Launch{
		GPU: g, Program: p, Grid: ir.Dim{1, 1, 1}, Block: ir.Dim{threads, 1, 1}, Timing: seed%8 == 0, Workers: 1,
		Args: []engine.Arg{{Buffer: out}, {Bits: r.Uint64N(40)}, {Bits: uint64(r.Int64N(1<<31) - 1<<30)}, {Bits: r.Uint64() >> r.UintN(64)}},
	})
	return out.Data, err
}

func TestRandomKernelsKeepTheirResults(t *testing.T) {
	gpus := []*arch.GPU{preset("h100"), preset("h100"), preset("k40"), preset("gtx280"), preset("t4")}
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			k, g, o := randomKernel(seed), gpus[seed%5], Options{MaxRegisters: []int{0, 0, 12}[seed%3]}
			want := must(runRandom(must(Assemble(k)), g, seed))
			p := verified(t, k, g, o)
			if got, err := runRandom(p, g, seed); err != nil || !bytes.Equal(got, want) {
				t.Fatalf("the results first differ after %s (error: %v)", culprit(k, g, o, seed, want), err)
			}
			if seed%10 == 0 && !(reflect.DeepEqual(k, randomKernel(seed)) && reflect.DeepEqual(p, must(Compile(k, g, o)))) {
				t.Fatal("compiling changed the kernel, or gave another program the second time")
			}
		})
	}
}

// culprit names the first pass after which the results are wrong.
func culprit(k *ir.Kernel, g *arch.GPU, o Options, seed uint64, want []byte) string {
	for n := range optimisations {
		f := enterSSA(k, g, o)
		for _, p := range optimisations[:n+1] {
			p.run(f)
		}
		if got, err := runRandom(f.finish(), g, seed); err != nil || !bytes.Equal(got, want) {
			return optimisations[n].name
		}
	}
	return "none of the passes"
}
