// The block loads a 16 x 16 tile and writes its inner 14 x 14.
__constant__ float relief[9] = {-2, -1, 0, -1, 1, 1, 0, 1, 2};
extern "C" __global__ void emboss_overlap(float *out, const float *in, int n) {
  __shared__ float tile[16][16];
  int tx = threadIdx.x, ty = threadIdx.y, x = blockIdx.x * 14 + tx - 1, y = blockIdx.y * 14 + ty - 1;
  bool inside = x >= 0 && x < n && y >= 0 && y < n;
  tile[ty][tx] = inside ? in[y * n + x] : 0;
  __syncthreads();
  if (!inside || tx == 0 || tx == 15 || ty == 0 || ty == 15) return;
  float sum = 0;
  for (int r = 0; r < 3; r++)
    for (int c = 0; c < 3; c++) sum += relief[r * 3 + c] * tile[ty + r - 1][tx + c - 1];
  out[y * n + x] = sum;
}
