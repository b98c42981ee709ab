extern "C" __global__ void local_counters(float *out, const int *index, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, at = index[i];
  float a[32], sum = 0;
  for (int k = 0; k < 32; k++) a[k] = k + i % 8;
  for (int k = 0; k < steps; k++) a[(at + k) % 32] += 1;
  for (int k = 0; k < 32; k++) sum += a[k];
  out[i] = sum;
}
