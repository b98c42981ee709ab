// Strided loads through L1.
extern "C" __global__ void l1_read(int *out, const int *in, int lane_stride, int warp_stride, int step, int mask, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, at = threadIdx.x % 32 * lane_stride + i / 32 * warp_stride, sum = 0;
#pragma unroll 8
  for (int k = 0; k < steps; k++, at += step) sum += in[at & mask];
  out[i] = sum;
}
