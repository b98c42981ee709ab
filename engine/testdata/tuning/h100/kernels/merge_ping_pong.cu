// Sorts 256 keys per block; one thread merges each pair of runs.
extern "C" __global__ void merge_ping_pong(int *data) {
  __shared__ int s[2][256];
  int t = threadIdx.x, from = 0;
  for (int k = t; k < 256; k += 128) s[0][k] = data[blockIdx.x * 256 + k];
  __syncthreads();
  for (int w = 1; w < 256; w *= 2, from ^= 1) {
    int lo = 2 * w * t, mid = lo + w, hi = mid + w;
    if (lo < 256)
      for (int i = lo, j = mid, k = lo; k < hi; k++)
        s[from ^ 1][k] = i < mid && (j >= hi || s[from][i] <= s[from][j]) ? s[from][i++] : s[from][j++];
    __syncthreads();
  }
  for (int k = t; k < 256; k += 128) data[blockIdx.x * 256 + k] = s[from][k];
}
