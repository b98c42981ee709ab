// Strided atomics whose result is not used.
extern "C" __global__ void l2_add(int *out, int lane_stride, int warp_stride, int step, int mask, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, at = threadIdx.x % 32 * lane_stride + i / 32 * warp_stride;
#pragma unroll 8
  for (int k = 0; k < steps; k++, at += step) atomicAdd(out + (at & mask), k);
}
