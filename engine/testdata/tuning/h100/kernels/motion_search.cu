// One block per 8x8 patch, one thread per candidate shift; the smallest absolute difference wins.
extern "C" __global__ void motion_search(int *out, const unsigned char *frame, const unsigned char *previous, int n) {
  __shared__ int best;
  int t = threadIdx.y * 16 + threadIdx.x, x = blockIdx.x * 8, y = blockIdx.y * 8;
  int px = x + threadIdx.x - 8, py = y + threadIdx.y - 8;
  if (t == 0) best = 1 << 30;
  __syncthreads();
  if (px >= 0 && py >= 0 && px + 8 <= n && py + 8 <= n) {
    int cost = 0;
    for (int j = 0; j < 8; j++)
      for (int i = 0; i < 8; i++) cost += abs(frame[(y + j) * n + x + i] - previous[(py + j) * n + px + i]);
    atomicMin(&best, cost << 8 | t);
  }
  __syncthreads();
  if (t == 0) out[blockIdx.y * gridDim.x + blockIdx.x] = best & 255;
}
