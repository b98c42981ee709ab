// Each block advances one rod of 256 points through `steps` explicit time steps.
extern "C" __global__ void heat_rods_f64(double *out, const double *in, double alpha, int steps) {
  __shared__ double u[2][256];
  int t = threadIdx.x, i = blockIdx.x * 256 + t;
  u[0][t] = u[1][t] = in[i];
  __syncthreads();
  for (int s = 0; s < steps; s++) {
    const double *old = u[s % 2];
    if (t > 0 && t < 255) u[1 - s % 2][t] = old[t] + alpha * (old[t - 1] - 2 * old[t] + old[t + 1]);
    __syncthreads();
  }
  out[i] = u[steps % 2][t];
}
