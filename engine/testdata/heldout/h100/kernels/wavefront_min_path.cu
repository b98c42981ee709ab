// Cheapest path through a 64x64 grid per block, one anti-diagonal at a time.
extern "C" __global__ void wavefront_min_path(int *out, const int *cost) {
  __shared__ int s[64][65];
  int t = threadIdx.x, base = blockIdx.x * 4096;
  for (int r = 0; r < 64; r++) s[r][t] = cost[base + r * 64 + t];
  __syncthreads();
  for (int d = 1; d < 127; d++) {
    int r = d - t;
    if (r >= 0 && r < 64) s[r][t] += min(r > 0 ? s[r - 1][t] : 1 << 30, t > 0 ? s[r][t - 1] : 1 << 30);
    __syncthreads();
  }
  out[blockIdx.x * 64 + t] = s[63][t];
}
