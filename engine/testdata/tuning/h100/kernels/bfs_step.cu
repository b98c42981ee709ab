extern "C" __global__ void bfs_step(int *next, const int *level, const int *edges, int width) {
  int v = blockIdx.x * blockDim.x + threadIdx.x;
  if (level[v] != 0) return;
  for (int e = 0; e < width; e++) {
    int u = edges[v * width + e];
    if (level[u] > 2) next[u] = 1;
  }
}
