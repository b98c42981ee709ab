extern "C" __global__ void row_norms_f64(double *out, const double *a, int cols) {
  __shared__ double s[128];
  int t = threadIdx.x;
  double sum = 0;
  for (int c = t; c < cols; c += 128) sum += a[blockIdx.x * cols + c] * a[blockIdx.x * cols + c];
  s[t] = sum;
  __syncthreads();
  for (int d = 64; d > 0; d /= 2) {
    if (t < d) s[t] += s[t + d];
    __syncthreads();
  }
  if (t == 0) out[blockIdx.x] = sqrt(s[0]);
}
