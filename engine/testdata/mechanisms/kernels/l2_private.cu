// Each block reads its own part of L2 over and over, 16 bytes a lane, skipping L1.
extern "C" __global__ void l2_private(int *out, const int4 *in, int stride, int size, int steps) {
  int sum = 0, at = threadIdx.x * stride;
  in += blockIdx.x * size;
#pragma unroll 8
  for (int k = 0; k < steps; k++, at += blockDim.x * stride) {
    int4 v = __ldcg(in + (at & (size - 1)));
    sum += v.x ^ v.y ^ v.z ^ v.w;
  }
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}
