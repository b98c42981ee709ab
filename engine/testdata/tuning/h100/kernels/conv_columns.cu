__constant__ float weights[9] = {1, 8, 28, 56, 70, 56, 28, 8, 1};
extern "C" __global__ void conv_columns(float *out, const float *in, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int k = -4; k <= 4; k++) sum += weights[k + 4] * in[min(max(y + k, 0), height - 1) * width + x];
  out[y * width + x] = sum;
}
