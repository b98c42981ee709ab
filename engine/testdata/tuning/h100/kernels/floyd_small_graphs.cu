// All-pairs shortest paths of one graph per block, held in shared memory.
extern "C" __global__ void floyd_small_graphs(int *out, const int *weights, int n) {
  extern __shared__ int dist[];
  int tx = threadIdx.x, ty = threadIdx.y, base = blockIdx.x * n * n;
  for (int i = ty; i < n; i += blockDim.y)
    for (int j = tx; j < n; j += blockDim.x) dist[i * n + j] = i == j ? 0 : weights[base + i * n + j] + 1;
  __syncthreads();
  for (int k = 0; k < n; k++) {
    for (int i = ty; i < n; i += blockDim.y)
      for (int j = tx; j < n; j += blockDim.x) {
        int through = dist[i * n + k] + dist[k * n + j];
        if (through < dist[i * n + j]) dist[i * n + j] = through;
      }
    __syncthreads();
  }
  for (int i = ty; i < n; i += blockDim.y)
    for (int j = tx; j < n; j += blockDim.x) out[base + i * n + j] = dist[i * n + j];
}
