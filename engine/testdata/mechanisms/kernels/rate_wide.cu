// Multiplies with 64-bit results.
extern "C" __global__ void rate_wide(unsigned *out, const unsigned *in, int steps) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, p = in[i], q = in[i + 1], sum = 0;
  unsigned long long a[8];
  for (int j = 0; j < 8; j++) a[j] = p + j;
#pragma unroll 4
  for (int k = 0; k < steps; k++)
    for (int j = 0; j < 8; j++) a[j] += (unsigned long long)(unsigned)a[(j + 3) % 8] * q;
  for (int j = 0; j < 8; j++) sum += a[j] >> 20;
  out[i] = sum % 1000;
}
