package ndarray

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

func noPoll() {}

func randomArray(r *rand.Rand, d DType, shape ...int) *Array {
	a := New(d, shape...)
	for i := range a.Size() {
		a.Store(a.Locate(i), FloatScalar(Float64, 100*r.NormFloat64()))
	}
	return a
}

// randomView returns an array of the shape whose axes are shuffled, strided and reversed in memory.
func randomView(r *rand.Rand, d DType, shape []int) *Array {
	order := r.Perm(len(shape))
	stored, steps := Permute(shape, order), make([]int, len(shape))
	wide := slices.Clone(stored)
	for axis := range wide {
		steps[axis] = []int{1, 1, 2, -1}[r.IntN(4)]
		wide[axis] *= max(steps[axis], 1)
	}
	a := randomArray(r, d, wide...)
	for axis, step := range steps {
		a = a.Slice(axis, (wide[axis]-1)*int(flag(step < 0)), stored[axis], step)
	}
	return a.Transpose(Inverse(order))
}

func randomShape(r *rand.Rand) []int {
	shape := make([]int, r.IntN(4))
	for axis := range shape {
		shape[axis] = 1 + r.IntN(15)
	}
	return shape
}

func TestChunkedLoopsAgreeWithScalars(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 600 {
		shape, op := randomShape(r), Op(r.IntN(NumOps))
		x := randomView(r, DType(r.IntN(NumDTypes)), shape)
		y := x
		if op.Arity() == 2 {
			y, _ = randomView(r, DType(r.IntN(NumDTypes)), shape[r.IntN(len(shape)+1):]).BroadcastTo(shape)
		}
		d, err := op.Resolve(x.DType, y.DType)
		if err != nil {
			continue
		}
		out := randomView(r, op.Result(d), shape)
		if Apply(noPoll, op, d, out, x, y)&NegativePower != 0 {
			continue
		}
		for i := range out.Size() {
			want, _ := ApplyScalar(op, x.At(i).Cast(d), y.At(i).Cast(d))
			if got := out.At(i); got != want && !(math.IsNaN(got.Float()) && math.IsNaN(want.Float())) {
				t.Fatalf("%s(%v, %v) = %v, want %v", op, x.At(i), y.At(i), got, want)
			}
		}
	}
}

func TestReshapeKeepsTheOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	views := 0
	for range 500 {
		a := randomView(r, Int32, []int{2, 6, 4})
		shape := [][]int{{12, 4}, {2, 24}, {2, 2, 3, 1, 4}, {48}, {4, 12}, {1, 2, 6, 2, 2}}[r.IntN(6)]
		if view, ok := a.Reshape(shape...); ok {
			views++
			if !slices.Equal(view.Raw(), a.Raw()) {
				t.Fatalf("strides %v as shape %v", a.Strides, shape)
			}
		}
	}
	if views < 100 {
		t.Errorf("only %d reshapes were views", views)
	}
}

func TestReduceAgreesWithPlainSums(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 200 {
		a := randomView(r, Int16, randomShape(r))
		reduced := make([]bool, a.NDim())
		for axis := range reduced {
			reduced[axis] = r.IntN(2) == 0
		}
		got, err := Reduce(Add, Int64, a, reduced)
		if err != nil {
			t.Fatal(err)
		}
		want := New(Int64, got.Shape...)
		spread, _ := want.BroadcastTo(a.Shape)
		for i := range a.Size() {
			want.Store(spread.Locate(i), IntScalar(Int64, spread.At(i).Int()+a.At(i).Int()))
		}
		if !slices.Equal(got.Raw(), want.Raw()) {
			t.Fatalf("shape %v, strides %v, axes %v", a.Shape, a.Strides, reduced)
		}
	}
}

func TestSortsAgreeWithTheStandardLibrary(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for d := range DType(NumDTypes) {
		a := randomView(r, d, []int{2000})
		values := Elements[float64](a.Cast(Float64))
		order := Axes(a.Size())
		slices.SortStableFunc(order, func(i, j int) int { return int(flag(a.less(j, i))) - int(flag(a.less(i, j))) })
		sorted, indices := Sort(noPoll, a), ArgSort(noPoll, a)
		for i, from := range order {
			if sorted.At(i).Float() != values[from] || indices.At(i).Int() != int64(from) {
				t.Fatalf("%s: place %d has %v from %v, want %v from %d", d, i, sorted.At(i), indices.At(i), values[from], from)
			}
		}
	}
}

func (a *Array) less(i, j int) bool {
	result, _ := ApplyScalar(Less, a.At(i), a.At(j))
	return result.Bits != 0
}

func TestMatMulIsTheSameOnEveryProcessor(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for range 20 {
		m, k, n := 1+r.IntN(20), 1+r.IntN(600), 2+r.IntN(40)
		a, b := randomArray(r, Float64, m, k), randomArray(r, Float64, k, n)
		x, y := a.Cast(Float32), b.Cast(Float32)
		if !slices.Equal(MatMul(noPoll, a, b).Data, multiply(noPoll, a, b, portableTile64, nil).Data) ||
			!slices.Equal(MatMul(noPoll, x, y).Data, multiply(noPoll, x, y, portableTile32, nil).Data) {
			t.Fatalf("%d x %d x %d differs from the portable loop", m, k, n)
		}
	}
}

func TestFMA32RoundsOnce(t *testing.T) {
	// The product is half a unit in z's last place, less a little that float64 cannot add to z.
	x, y, z := float32(1+0x1p-23), float32(1-0x1p-23), float32(0x1p24+2)
	exact := new(big.Float).SetPrec(200).Mul(big.NewFloat(float64(x)), big.NewFloat(float64(y)))
	want, _ := exact.Add(exact, big.NewFloat(float64(z))).Float32()
	if got := fma32(x, y, z); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
