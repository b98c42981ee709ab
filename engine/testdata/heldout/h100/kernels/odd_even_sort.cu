extern "C" __global__ void odd_even_sort(int *keys) {
  __shared__ int s[128];
  int t = threadIdx.x, *mine = keys + blockIdx.x * 128;
  s[t] = mine[t], s[t + 64] = mine[t + 64];
  __syncthreads();
  for (int phase = 0; phase < 128; phase++) {
    int i = 2 * t + phase % 2;
    if (i + 1 < 128 && s[i] > s[i + 1]) {
      int held = s[i];
      s[i] = s[i + 1];
      s[i + 1] = held;
    }
    __syncthreads();
  }
  mine[t] = s[t], mine[t + 64] = s[t + 64];
}
