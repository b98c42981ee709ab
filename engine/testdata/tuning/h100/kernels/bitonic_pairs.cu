// Each thread owns one pair at every stage.
extern "C" __global__ void bitonic_pairs(int *data) {
  extern __shared__ int s[];
  int t = threadIdx.x, half = blockDim.x, base = blockIdx.x * 2 * half;
  s[t] = data[base + t];
  s[t + half] = data[base + t + half];
  for (int size = 2; size <= 2 * half; size *= 2)
    for (int stride = size / 2; stride > 0; stride /= 2) {
      __syncthreads();
      int p = 2 * t - (t & (stride - 1)), a = s[p], b = s[p + stride];
      if ((a > b) == ((p & size) == 0)) s[p] = b, s[p + stride] = a;
    }
  __syncthreads();
  data[base + t] = s[t];
  data[base + t + half] = s[t + half];
}
