package ndarray

import "golang.org/x/sys/cpu"

//go:generate go run -C asm . -out ../matmul_amd64.s

//go:noescape
func avx2Tile32(c, a []float32, stride int, panel []float32, depth int)

//go:noescape
func avx2Tile64(c, a []float64, stride int, panel []float64, depth int)

func init() {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		tileFloat32, tileFloat64 = avx2Tile32, avx2Tile64
	}
}
