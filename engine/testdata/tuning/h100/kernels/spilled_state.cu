// The launch bounds leave 32 registers for 40 live values.
extern "C" __global__ void __launch_bounds__(256, 8) spilled_state(unsigned *out, const unsigned *in, int rounds) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, state[40];
  for (int j = 0; j < 40; j++) state[j] = in[i] * (j + 1) + j;
#pragma unroll 1
  for (int r = 0; r < rounds; r++)
    for (int j = 0; j < 40; j++) state[j] = state[j] * 5 + state[(j + 7) % 40];
  unsigned sum = 0;
  for (int j = 0; j < 40; j++) sum ^= state[j];
  out[i] = sum % 1000;
}
