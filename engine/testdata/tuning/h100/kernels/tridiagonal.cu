extern "C" __global__ void tridiagonal(double *x, const double *d, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, systems = gridDim.x * blockDim.x;
  double c[32], e[32];
  c[0] = -0.25, e[0] = d[i] / 4;
  for (int k = 1; k < n; k++) {
    double m = 1 / (4 + c[k - 1]);
    c[k] = -m, e[k] = (d[k * systems + i] + e[k - 1]) * m;
  }
  double next = 0;
  for (int k = n - 1; k >= 0; k--) x[k * systems + i] = next = e[k] - c[k] * next;
}
