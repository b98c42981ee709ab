extern "C" __global__ void shell_median(float *out, const float *in, int n, int len) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float a[32];
  for (int k = 0; k < len; k++) a[k] = in[k * n + i];
  for (int gap = len / 2; gap > 0; gap /= 2)
    for (int k = gap; k < len; k++) {
      float v = a[k];
      int j = k;
      for (; j >= gap && a[j - gap] > v; j -= gap) a[j] = a[j - gap];
      a[j] = v;
    }
  out[i] = a[len / 2];
}
