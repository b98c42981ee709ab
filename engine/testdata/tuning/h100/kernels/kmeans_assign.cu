extern "C" __global__ void kmeans_assign(int *nearest, const float *points, const float *centres, int n, int k, int dimensions) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, best = 0;
  float least = 1e30f;
  for (int c = 0; c < k; c++) {
    float distance = 0;
    for (int d = 0; d < dimensions; d++) {
      float gap = points[d * n + i] - centres[c * dimensions + d];
      distance += gap * gap;
    }
    if (distance < least) least = distance, best = c;
  }
  nearest[i] = best;
}
