extern "C" __global__ void neighbour_swap_sort(float *data) {
  __shared__ float s[128];
  int t = threadIdx.x, base = blockIdx.x * 128;
  s[t] = data[base + t];
  s[t + 64] = data[base + t + 64];
  __syncthreads();
  for (int phase = 0; phase < 128; phase++) {
    int p = 2 * t + phase % 2;
    if (p + 1 < 128 && s[p] > s[p + 1]) {
      float v = s[p];
      s[p] = s[p + 1];
      s[p + 1] = v;
    }
    __syncthreads();
  }
  data[base + t] = s[t];
  data[base + t + 64] = s[t + 64];
}
