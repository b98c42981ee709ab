package object_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"warplab/dsl/object"
)

func newThread(t *testing.T) *object.Thread {
	thread, stop := object.NewRuntime(object.DefaultLimits(), &object.Files{}).NewThread(t.Context(), nil)
	t.Cleanup(stop)
	return thread
}

func TestBoxesAreOrdinaryValuesAndSurviveCollection(t *testing.T) {
	thread := newThread(t)
	var kept []object.Value
	for i := range int64(1000) {
		kept = append(kept, object.Pair(thread.BoxInt(i*i-500), thread.BoxFloat(float64(i)/3)))
		if thread.BoxInt(-i); i%100 == 0 {
			runtime.GC()
		}
	}
	for i, pair := range kept {
		if want := (object.Tuple{object.Int(i*i - 500), object.Float(float64(i) / 3)}); !slices.Equal(pair.(object.Tuple), want) {
			t.Fatalf("got %v, want %v", pair, want)
		}
	}
}

func TestIntOpIsExactOrDeclines(t *testing.T) {
	edges := []int64{0, 1, -1, 2, -2, 62, 63, 64, 1 << 31, 1 << 32, -1 << 32, 3037000499, 3037000500, -3037000500, math.MaxInt64, math.MinInt64}
	for op, exact := range map[object.Op]func(z, x, y *big.Int) *big.Int{
		object.Add: (*big.Int).Add, object.Sub: (*big.Int).Sub, object.Mul: (*big.Int).Mul,
	} {
		for _, x := range edges {
			for _, y := range edges {
				want := exact(new(big.Int), big.NewInt(x), big.NewInt(y))
				if got, ok := object.IntOp(op, x, y); ok != want.IsInt64() || ok && got != want.Int64() {
					t.Errorf("%d %s %d gave %d, %v", x, op, y, got, ok)
				}
			}
		}
	}
}

func TestDictKeepsOrderThroughInsertsAndDeletes(t *testing.T) {
	thread := newThread(t)
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		dict, model := object.NewDict(), []object.Value{}
		for range 300 {
			key := object.Value(object.Int(64 * random.IntN(40)))
			at := slices.Index(model, key)
			switch action := random.IntN(5); {
			case action == 0 && len(model) > 0:
				dict.Pop(true)
				model = model[:len(model)-1]
			case action == 1 && at >= 0:
				dict.Delete(thread, key)
				model = slices.Delete(model, at, at+1)
			case at < 0:
				dict.Set(thread, key, key)
				model = append(model, key)
			}
			if got := thread.Collect(dict); !slices.Equal(got, model) || (dict.Get(thread, key) != nil) != slices.Contains(model, key) {
				t.Fatalf("got %v, want %v", got, model)
			}
		}
	}
}

func TestSignatureBindsArguments(t *testing.T) {
	thread := newThread(t)
	echo := object.Func("echo(a, /, b=(1, 2), *rest, c='x,y', d=-1.5, **more)", "Returns its arguments.", func(_ *object.Thread, a object.Args) object.Value {
		return object.Tuple{a[0], object.Bool(a[1] == nil), a[2], a[3], a[4], a[5]}
	})
	got := thread.Repr(thread.CallKw(echo, []object.Value{object.Int(1)}, []object.Keyword{{Name: "a", Value: object.None}}))
	if want := "(1, True, (), 'x,y', -1.5, {'a': None})"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
