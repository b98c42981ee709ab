// Bitonic sort of one tile per block; each thread owns one comparator.
extern "C" __global__ void bitonic_two_per_thread(int *out, const int *in) {
  extern __shared__ int s[];
  int t = threadIdx.x, n = 2 * blockDim.x, base = blockIdx.x * n;
  s[t] = in[base + t];
  s[t + n / 2] = in[base + t + n / 2];
  for (int size = 2; size <= n; size *= 2)
    for (int stride = size / 2; stride > 0; stride /= 2) {
      __syncthreads();
      int p = 2 * t - (t & (stride - 1)), a = s[p], b = s[p + stride];
      if ((a > b) == ((p & size) == 0)) {
        s[p] = b;
        s[p + stride] = a;
      }
    }
  __syncthreads();
  out[base + t] = s[t];
  out[base + t + n / 2] = s[t + n / 2];
}
