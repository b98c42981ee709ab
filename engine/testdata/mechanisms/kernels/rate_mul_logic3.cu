// The same, each with three register operands.
extern "C" __global__ void rate_mul_logic3(unsigned *out, const unsigned *in, int steps) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, p = in[i], q = in[i + 1], sum = 0;
  unsigned a[8], b[8];
  for (int j = 0; j < 8; j++) a[j] = p + j, b[j] = q * j;
#pragma unroll 4
  for (int k = 0; k < steps; k++)
    for (int j = 0; j < 8; j++) a[j] = a[j] * b[(j + 2) % 8] + b[(j + 5) % 8], b[j] ^= a[(j + 4) % 8] & a[(j + 6) % 8];
  for (int j = 0; j < 8; j++) sum += a[j] + b[j];
  out[i] = sum % 1000;
}
