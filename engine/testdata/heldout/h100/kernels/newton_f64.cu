extern "C" __global__ void newton_f64(double *out, const double *in, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  double a = in[i] + 1, x = a;
  for (int s = 0; s < steps; s++) x = (2 * x + a / (x * x)) / 3;
  out[i] = x + sqrt(a);
}
