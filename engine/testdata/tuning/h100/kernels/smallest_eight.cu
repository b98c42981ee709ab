extern "C" __global__ void smallest_eight(float *out, const float *in, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x;
  float best[8];
  for (int k = 0; k < 8; k++) best[k] = 1e9f;
  for (int j = 0; j < n; j++) {
    float x = in[j * threads + i];
    if (x >= best[7]) continue;
    int k = 7;
    for (; k > 0 && best[k - 1] > x; k--) best[k] = best[k - 1];
    best[k] = x;
  }
  out[i] = best[7];
}
