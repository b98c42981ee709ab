extern "C" __global__ void rgb_to_gray(unsigned char *gray, const unsigned char *rgb, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, i = y * width + x;
  if (x < width && y < height) gray[i] = 0.25f * rgb[3 * i] + 0.625f * rgb[3 * i + 1] + 0.125f * rgb[3 * i + 2];
}
