// 2-D convolution straight from global memory, repeating the border pixels.
extern "C" __global__ void conv2d_clamp_border(float *out, const float *in, const float *mask, int n, int r) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= n || y >= n) return;
  float sum = 0;
  for (int a = -r; a <= r; a++)
    for (int b = -r; b <= r; b++) {
      int row = min(max(y + a, 0), n - 1), col = min(max(x + b, 0), n - 1);
      sum += in[row * n + col] * mask[(a + r) * (2 * r + 1) + b + r];
    }
  out[y * n + x] = sum;
}
