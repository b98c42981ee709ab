extern "C" __global__ void chebyshev_series(double *out, const double *c, int terms, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  double x = 2.0 * i / n - 1, b1 = 0, b2 = 0;
  for (int k = terms - 1; k > 0; k--) {
    double b = 2 * x * b1 - b2 + c[k];
    b2 = b1;
    b1 = b;
  }
  out[i] = fabs(x * b1 - b2 + c[0]);
}
