// Each thread has its own column of 128 bins in shared memory.
extern "C" __global__ void bins_per_lane(int *hist, const int *in, int n) {
  __shared__ int bins[128][64];
  int t = threadIdx.x;
  for (int b = 0; b < 128; b++) bins[b][t] = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * 64) bins[in[i]][t]++;
  __syncthreads();
  for (int b = t; b < 128; b += 64) {
    int sum = 0;
    for (int k = 0; k < 64; k++) sum += bins[b][(k + t) % 64];
    atomicAdd(&hist[b], sum);
  }
}
