// Trapezoid rule for 4 / (1 + x^2), with one partial sum per block.
extern "C" __global__ void trapezoid_pi_f64(double *out, int n) {
  __shared__ double part[256];
  int t = threadIdx.x;
  double h = 1.0 / n, sum = 0;
  for (int i = blockIdx.x * 256 + t; i <= n; i += gridDim.x * 256) {
    double x = i * h;
    sum += (i == 0 || i == n ? 2.0 : 4.0) / (1.0 + x * x);
  }
  part[t] = sum;
  for (int half = 128; half > 0; half /= 2) {
    __syncthreads();
    if (t < half) part[t] += part[t + half];
  }
  if (t == 0) out[blockIdx.x] = part[0] * h;
}
