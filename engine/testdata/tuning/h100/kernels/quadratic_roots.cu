extern "C" __global__ void quadratic_roots(double *root, const double *b, const double *c, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  double d = b[i] * b[i] - 4 * c[i];
  root[i] = d > 0 ? 2 * c[i] / (b[i] + sqrt(d)) : 0;
}
