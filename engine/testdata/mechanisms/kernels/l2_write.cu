// Strided stores.
extern "C" __global__ void l2_write(int *out, int lane_stride, int warp_stride, int step, int mask, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, at = threadIdx.x % 32 * lane_stride + i / 32 * warp_stride;
#pragma unroll 8
  for (int k = 0; k < steps; k++, at += step) out[at & mask] = 1;
}
