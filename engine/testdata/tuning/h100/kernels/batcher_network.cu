// Batcher's odd-even merge sort of two keys per thread.
extern "C" __global__ void batcher_network(int *out, const int *in) {
  extern __shared__ int s[];
  int t = threadIdx.x, n = 2 * blockDim.x, base = blockIdx.x * n;
  s[t] = in[base + t];
  s[t + n / 2] = in[base + t + n / 2];
  for (int run = 1; run < n; run *= 2)
    for (int gap = run; gap > 0; gap /= 2) {
      __syncthreads();
      int lo = 2 * t - (t & (gap - 1)) + (gap < run ? gap : 0), hi = lo + gap;
      if ((lo ^ hi) < 2 * run && s[lo] > s[hi]) {
        int v = s[lo];
        s[lo] = s[hi];
        s[hi] = v;
      }
    }
  __syncthreads();
  out[base + t] = s[t];
  out[base + t + n / 2] = s[t + n / 2];
}
