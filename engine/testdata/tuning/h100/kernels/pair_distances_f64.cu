// Euclidean distance between every two of n points.
extern "C" __global__ void pair_distances_f64(double *out, const double *points, int n, int dims) {
  int j = blockIdx.x * blockDim.x + threadIdx.x, i = blockIdx.y * blockDim.y + threadIdx.y;
  double sum = 0;
  for (int d = 0; d < dims; d++) {
    double diff = points[d * n + i] - points[d * n + j];
    sum += diff * diff;
  }
  out[i * n + j] = sqrt(sum);
}
