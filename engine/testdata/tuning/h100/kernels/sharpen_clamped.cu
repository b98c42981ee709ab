__constant__ float mask[3][3] = {{0, -1, 0}, {-1, 5, -1}, {0, -1, 0}};
extern "C" __global__ void sharpen_clamped(float *out, const float *in, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int r = 0; r < 3; r++)
    for (int c = 0; c < 3; c++) sum += mask[r][c] * in[min(max(y + r - 1, 0), n - 1) * n + min(max(x + c - 1, 0), n - 1)];
  out[y * n + x] = sum;
}
