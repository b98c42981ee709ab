package ndarray

import "math"

// A product is computed in tiles of tileRows rows by tileBytes of columns, which fit in vector registers.
// Each element is one chain of fused multiply-adds in the order of k, on every processor.
const (
	tileRows  = 4
	tileBytes = 64
	depthStep = 256 // how much of k is packed at a time, so that a panel stays in the L1 cache
)

// A tileFunc adds to the tile c, whose rows are adjacent, the product of tileRows rows of a, which start
// stride elements apart, and a packed panel of depth rows.
type tileFunc[T Number] func(c, a []T, stride int, panel []T, depth int)

// MatMul returns the matrix product of a and b, which have two axes, one type and matching lengths.
func MatMul(poll Poll, a, b *Array) *Array {
	d := a.DType
	switch {
	case d == Float64:
		return multiply(poll, a, b, tileFloat64, dotFloat[float64])
	case d == Float32:
		return multiply(poll, a, b, tileFloat32, dotFloat[float32])
	case d == Float16:
		return MatMul(poll, a.Cast(Float32), b.Cast(Float32)).Cast(d)
	case d.Size() == 8:
		return multiply(poll, a, b, tileInteger[uint64], dotInteger[uint64])
	case d.Size() == 4:
		return multiply(poll, a, b, tileInteger[uint32], dotInteger[uint32])
	}
	// The low bits of a wrapped sum do not depend on the width.
	return MatMul(poll, a.Cast(Uint32), b.Cast(Uint32)).Cast(d)
}

func multiply[T Number](poll Poll, a, b *Array, tile tileFunc[T], dot func(x, y []T) T) *Array {
	m, depth, n := a.Shape[0], a.Shape[1], b.Shape[1]
	out := New(a.DType, m, n)
	if out.Size() == 0 || depth == 0 {
		return out
	}
	x, z := Elements[T](a), Elements[T](out)
	if n == 1 {
		y := Elements[T](b)
		for i := range z {
			z[i] = dot(x[i*depth:][:depth], y)
		}
		return out
	}
	y, width := Elements[T](b), tileBytes/a.DType.Size()
	panel, c := make([]T, min(depth, depthStep)*width), make([]T, tileRows*width)
	// The last rows are padded with zeros to make a whole tile.
	whole := m - m%tileRows
	last := make([]T, min(m-whole, 1)*tileRows*depth)
	copy(last, x[whole*depth:])
	for k := 0; k < depth; k += depthStep {
		steps := min(depthStep, depth-k)
		for j := 0; j < n; j += width {
			poll()
			columns := min(width, n-j)
			copyBlock(panel, width, y[k*n+j:], n, steps, columns)
			for i := 0; i < m; i += tileRows {
				rows, from := min(tileRows, m-i), last
				if i < whole {
					from = x[i*depth:]
				}
				copyBlock(c, width, z[i*n+j:], n, rows, columns)
				tile(c, from[k:], depth, panel, steps)
				copyBlock(z[i*n+j:], n, c, width, rows, columns)
			}
		}
	}
	return out
}

func copyBlock[T any](dst []T, dstStride int, src []T, srcStride, rows, columns int) {
	for row := range rows {
		copy(dst[row*dstStride:][:columns], src[row*srcStride:][:columns])
	}
}

func tileInteger[T Integer](c, a []T, stride int, panel []T, depth int) {
	width := len(c) / tileRows
	for row := range tileRows {
		x := a[row*stride:][:depth]
		for j := 0; j < width; j += 8 {
			z := (*[8]T)(c[row*width+j:])
			z0, z1, z2, z3, z4, z5, z6, z7 := z[0], z[1], z[2], z[3], z[4], z[5], z[6], z[7]
			for k, v := range x {
				y := (*[8]T)(panel[k*width+j:])
				z0, z1, z2, z3 = z0+v*y[0], z1+v*y[1], z2+v*y[2], z3+v*y[3]
				z4, z5, z6, z7 = z4+v*y[4], z5+v*y[5], z6+v*y[6], z7+v*y[7]
			}
			*z = [8]T{z0, z1, z2, z3, z4, z5, z6, z7}
		}
	}
}

func portableTile64(c, a []float64, stride int, panel []float64, depth int) {
	const width = tileBytes / 8
	for row := range tileRows {
		z := (*[width]float64)(c[row*width:])
		for k, v := range a[row*stride:][:depth] {
			for j, y := range (*[width]float64)(panel[k*width:]) {
				z[j] = math.FMA(v, y, z[j])
			}
		}
	}
}

func portableTile32(c, a []float32, stride int, panel []float32, depth int) {
	const width = tileBytes / 4
	for row := range tileRows {
		z := (*[width]float32)(c[row*width:])
		for k, v := range a[row*stride:][:depth] {
			for j, y := range (*[width]float32)(panel[k*width:]) {
				z[j] = fma32(v, y, z[j])
			}
		}
	}
}

func dotInteger[T Integer](x, y []T) (total T) {
	for i, v := range x {
		total += v * y[i]
	}
	return total
}

// dotFloat accumulates in float64, over four chains when there are enough terms, much as a BLAS does.
func dotFloat[T Float](x, y []T) T {
	var a, b, c, d float64
	if len(x) >= 16 {
		for ; len(x) >= 4 && len(y) >= 4; x, y = x[4:], y[4:] {
			a, b = math.FMA(float64(x[0]), float64(y[0]), a), math.FMA(float64(x[1]), float64(y[1]), b)
			c, d = math.FMA(float64(x[2]), float64(y[2]), c), math.FMA(float64(x[3]), float64(y[3]), d)
		}
	}
	total := (a + c) + (b + d)
	for i, v := range x {
		total = math.FMA(float64(v), float64(y[i]), total)
	}
	return T(total)
}

// fma32 rounds x*y + z once. The product is exact in float64, and the sum is rounded to odd there so that
// the last rounding sees no false tie.
func fma32(x, y, z float32) float32 {
	product, addend := float64(float64(x)*float64(y)), float64(z)
	sum := product + addend
	if bits := math.Float64bits(sum); bits&(1<<28-1) == 0 && finite(sum) {
		part := sum - product
		if lost := (product - (sum - part)) + (addend - part); lost != 0 {
			sum = math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
		}
	}
	return float32(sum)
}

// The tile loops in use: the portable ones, unless the processor has faster twins.
var (
	tileFloat32 tileFunc[float32] = portableTile32
	tileFloat64 tileFunc[float64] = portableTile64
)
