extern "C" __global__ void waves_f64(double *out, const double *x, const double *y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  double r = sqrt(x[i] * x[i] + y[i] * y[i]);
  out[i] = exp(-0.01 * r) * (2 + cos(r)) + log(1 + r);
}
