extern "C" __global__ void page_rank(float *next, const float *rank, const int *edges, const int *degree, int width) {
  int v = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int e = 0; e < degree[v]; e++) {
    int u = edges[v * width + e];
    sum += rank[u] / (degree[u] + 1);
  }
  next[v] = 0.15f + 0.85f * sum;
}
