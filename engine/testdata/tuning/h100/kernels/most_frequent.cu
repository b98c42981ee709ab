extern "C" __global__ void most_frequent(int *out, const int *in, int n, int samples) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, count[32], best = 0;
  for (int k = 0; k < 32; k++) count[k] = 0;
  for (int k = 0; k < samples; k++) count[in[k * n + i]]++;
  for (int k = 0; k < 32; k++)
    if (count[k] > count[best]) best = k;
  out[i] = best;
}
