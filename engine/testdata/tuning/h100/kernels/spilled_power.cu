// The launch bounds leave 64 registers for two 6x6 matrices and their product.
extern "C" __global__ void __launch_bounds__(256, 4) spilled_power(unsigned *out, const unsigned *in, int power) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x, a[36], p[36], sum = 0;
  for (int j = 0; j < 36; j++) p[j] = a[j] = in[j * threads + i];
  for (int k = 1; k < power; k++)
    for (int r = 0; r < 6; r++) {
      unsigned row[6] = {};
      for (int c = 0; c < 6; c++)
        for (int j = 0; j < 6; j++) row[c] += p[r * 6 + j] * a[j * 6 + c];
      for (int c = 0; c < 6; c++) p[r * 6 + c] = row[c];
    }
  for (int j = 0; j < 36; j++) sum += p[j];
  out[i] = sum % 1000;
}
