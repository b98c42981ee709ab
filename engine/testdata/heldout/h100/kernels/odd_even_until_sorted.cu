// Odd-even transposition sort of 128 keys per block, stopping after a round without swaps.
extern "C" __global__ void odd_even_until_sorted(float *out, const float *in) {
  __shared__ float s[128];
  int t = threadIdx.x, base = blockIdx.x * 128, swapped;
  s[t] = in[base + t];
  s[t + 64] = in[base + t + 64];
  do {
    swapped = 0;
    for (int phase = 0; phase < 2; phase++) {
      __syncthreads();
      int p = 2 * t + phase;
      if (p < 127 && s[p] > s[p + 1]) {
        float v = s[p];
        s[p] = s[p + 1];
        s[p + 1] = v;
        swapped = 1;
      }
    }
  } while (__syncthreads_or(swapped));
  out[base + t] = s[t];
  out[base + t + 64] = s[t + 64];
}
