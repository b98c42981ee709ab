__constant__ float taps[7] = {1, 2, 3, 4, 3, 2, 1};
extern "C" __global__ void smooth_seven(float *out, const float *in, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float sum = 0;
  for (int k = 0; k < 7; k++) {
    int j = i + k - 3;
    if (j >= 0 && j < n) sum += taps[k] * in[j];
  }
  out[i] = sum;
}
