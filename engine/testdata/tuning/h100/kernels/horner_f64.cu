extern "C" __global__ void horner_f64(double *out, const double *in, int degree) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  double x = in[i] / 128, y = 0;
  for (int d = degree; d > 0; d--) y = y * x + d;
  out[i] = y;
}
