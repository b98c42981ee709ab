// Each channel has its own 3x3 filter, with taps `gap` pixels apart and zero padding.
extern "C" __global__ void depthwise_dilated(float *out, const float *in, const float *filters, int n, int gap) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, c = blockIdx.z;
  float sum = 0;
  for (int j = 0; j < 3; j++)
    for (int i = 0; i < 3; i++) {
      int row = y + (j - 1) * gap, col = x + (i - 1) * gap;
      if (row >= 0 && row < n && col >= 0 && col < n) sum += filters[c * 9 + j * 3 + i] * in[(c * n + row) * n + col];
    }
  out[(c * n + y) * n + x] = sum;
}
