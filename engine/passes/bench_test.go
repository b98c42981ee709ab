package passes

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"warplab/engine/ir"
	"warplab/engine/ptx"
)

func measuredKernel(name string) *ir.Kernel { return kernelIn("h100", name) }

func kernelIn(set, name string) *ir.Kernel {
	source := must(os.ReadFile(filepath.Join("..", "testdata", set, "kernels", name+".ptx")))
	return must(must(ptx.Parse(name+".ptx", string(source))).Find(name)).Kernel
}

func BenchmarkCompile(b *testing.B) {
	g := preset("h100")
	kernels := map[string]*ir.Kernel{"random": randomKernel(1)}
	for name := range strings.FieldsSeq("saxpy matmul_tiled scan_tree") {
		kernels[name] = measuredKernel(name)
	}
	for name, k := range kernels {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(Compile(k, g, Options{}))
			}
		})
	}
}

// BenchmarkHugeKernels shows how the time per piece grows with the number of pieces.
func BenchmarkHugeKernels(b *testing.B) {
	shapes := map[string]func(s *sketch, n int){
		"straight": func(s *sketch, n int) {
			sum := s.x
			for i := range n {
				sum = s.Op(ir.OpAdd, ir.S32, s.Op(ir.OpMul, ir.S32, sum, sum), s.load(s.plus(s.thread, i)))
			}
			s.store(s.thread, sum)
		},
		"all alive": func(s *sketch, n int) {
			var loaded []ir.Operand
			for i := range n {
				loaded = append(loaded, s.load(s.plus(s.thread, i)))
			}
			s.barrier()
			for i, v := range loaded {
				s.store(s.plus(s.thread, n-i), v)
			}
		},
		"branches": func(s *sketch, n int) {
			sum := s.Op(ir.OpMov, ir.S32, s.x)
			for i := range n {
				s.when(s.Compare(ir.Lt, ir.S32, sum, s.thread), func() { s.Assign(ir.S32, sum, s.load(s.plus(sum, i))) })
			}
			s.store(s.thread, sum)
		},
		"ways out": func(s *sketch, n int) {
			sum, end := s.Op(ir.OpMov, ir.S32, s.x), s.NewLabel()
			for i := range n {
				s.Assign(ir.S32, sum, s.load(s.plus(sum, i)))
				s.JumpIf(s.Compare(ir.Eq, ir.S32, sum, s.thread), true, end)
			}
			s.Place(end)
			s.store(s.thread, sum)
		},
		"loops": func(s *sketch, n int) {
			for range n {
				s.count(s.n, 0, func(i ir.Operand) { s.store(i, s.thread) })
			}
		},
	}
	for name, shape := range shapes {
		for _, n := range []int{1000, 16000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				s := newSketch()
				shape(s, n)
				k, g := s.Finish(), preset("h100")
				for b.Loop() {
					must(Compile(k, g, Options{}))
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*n), "µs/piece")
			})
		}
	}
}
