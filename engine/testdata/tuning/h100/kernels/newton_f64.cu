extern "C" __global__ void newton_f64(double *out, const double *in, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  double a = in[i] + 1, x = a;
  for (int k = 0; k < steps; k++) x = 0.5 * (x + a / x);
  out[i] = x;
}
