// One 0/1 knapsack problem per thread, for capacities below 64.
extern "C" __global__ void knapsack_each(int *out, const int *weight, const int *value, int n, int items, int capacity) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, best[64];
  if (i >= n) return;
  for (int c = 0; c <= capacity; c++) best[c] = 0;
  for (int k = 0; k < items; k++) {
    int w = weight[k * n + i] + 1, v = value[k * n + i];
    for (int c = capacity; c >= w; c--) best[c] = max(best[c], best[c - w] + v);
  }
  out[i] = best[capacity];
}
