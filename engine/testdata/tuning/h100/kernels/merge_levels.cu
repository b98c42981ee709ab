// Sorts 256 keys; each finds its place in the sibling run by binary search.
extern "C" __global__ void merge_levels(int *data) {
  __shared__ int s[256];
  int t = threadIdx.x;
  s[t] = data[blockIdx.x * blockDim.x + threadIdx.x];
  __syncthreads();
  for (int w = 1; w < 256; w *= 2) {
    int v = s[t], other = (t & ~(w - 1)) ^ w, lo = 0, hi = w;
    while (lo < hi) {
      int mid = (lo + hi) / 2, u = s[other + mid];
      if (u < v || (u == v && (t & w))) lo = mid + 1;
      else hi = mid;
    }
    __syncthreads();
    s[(t & ~(2 * w - 1)) + (t & (w - 1)) + lo] = v;
    __syncthreads();
  }
  data[blockIdx.x * blockDim.x + threadIdx.x] = s[t];
}
