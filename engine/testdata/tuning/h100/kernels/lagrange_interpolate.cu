extern "C" __global__ void lagrange_interpolate(double *out, const double *y, int nodes, double step) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  double x = i * step, sum = 0;
  for (int j = 0; j < nodes; j++) {
    double term = y[j];
    for (int m = 0; m < nodes; m++)
      if (m != j) term *= (x - m) / (j - m);
    sum += term;
  }
  out[i] = sum;
}
