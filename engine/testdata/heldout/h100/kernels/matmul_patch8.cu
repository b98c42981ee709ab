// Matrix product in which each thread keeps an 8x8 patch of the result in registers.
extern "C" __global__ void matmul_patch8(float *c, const float *a, const float *b, int n, int depth) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float sum[8][8] = {};
  for (int k = 0; k < depth; k++)
#pragma unroll
    for (int p = 0; p < 8; p++)
#pragma unroll
      for (int q = 0; q < 8; q++) sum[p][q] += a[(8 * y + p) * depth + k] * b[k * n + 8 * x + q];
#pragma unroll
  for (int p = 0; p < 8; p++)
#pragma unroll
    for (int q = 0; q < 8; q++) c[(8 * y + p) * n + 8 * x + q] = sum[p][q];
}
