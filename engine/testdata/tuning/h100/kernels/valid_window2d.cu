// Computes only the outputs whose window lies inside the image.
extern "C" __global__ void valid_window2d(float *out, const float *in, const float *mask, int n, int width) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, m = n - width + 1;
  if (x >= m || y >= m) return;
  float sum = 0;
  for (int r = 0; r < width; r++)
    for (int c = 0; c < width; c++) sum += in[(y + r) * n + x + c] * mask[r * width + c];
  out[y * m + x] = sum;
}
