// Each thread holds an 8x8 matrix in registers and squares it `times` times, modulo 256.
extern "C" __global__ void square_matrices8(int *out, const int *in, int n, int times) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, a[64], b[64];
  if (i >= n) return;
#pragma unroll
  for (int k = 0; k < 64; k++) a[k] = in[k * n + i];
  for (int s = 0; s < times; s++) {
#pragma unroll
    for (int e = 0; e < 64; e++) {
      b[e] = 0;
#pragma unroll
      for (int k = 0; k < 8; k++) b[e] += a[e / 8 * 8 + k] * a[k * 8 + e % 8];
    }
#pragma unroll
    for (int k = 0; k < 64; k++) a[k] = b[k] & 255;
  }
#pragma unroll
  for (int k = 0; k < 64; k++) out[k * n + i] = a[k];
}
