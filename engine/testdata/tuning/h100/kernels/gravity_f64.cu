extern "C" __global__ void gravity_f64(double *force, const double *x, const double *y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  double sum = 0;
  for (int j = 0; j < n; j++) {
    double dx = x[j] - x[i], dy = y[j] - y[i], d2 = dx * dx + dy * dy + 1;
    sum += fabs(dx) / (d2 * sqrt(d2));
  }
  force[i] = sum;
}
