// 5x5 convolution: all 32x32 threads load the tile and the inner 28x28 compute.
__constant__ float mask[5][5] = {{1, 2, 3, 2, 1}, {2, 4, 6, 4, 2}, {3, 6, 9, 6, 3}, {2, 4, 6, 4, 2}, {1, 2, 3, 2, 1}};
extern "C" __global__ void conv2d_loader_threads(float *out, const float *in, int n) {
  __shared__ float tile[32][32];
  int tx = threadIdx.x, ty = threadIdx.y;
  int x = blockIdx.x * 28 + tx - 2, y = blockIdx.y * 28 + ty - 2;
  bool inside = x >= 0 && x < n && y >= 0 && y < n;
  tile[ty][tx] = inside ? in[y * n + x] : 0;
  __syncthreads();
  if (!inside || tx < 2 || tx >= 30 || ty < 2 || ty >= 30) return;
  float sum = 0;
  for (int a = 0; a < 5; a++)
    for (int b = 0; b < 5; b++) sum += mask[a][b] * tile[ty + a - 2][tx + b - 2];
  out[y * n + x] = sum;
}
