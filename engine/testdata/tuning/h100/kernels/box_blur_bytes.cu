extern "C" __global__ void box_blur_bytes(unsigned char *out, const unsigned char *in, int n, int radius) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, sum = 0, count = 0;
  for (int r = y - radius; r <= y + radius; r++)
    for (int c = x - radius; c <= x + radius; c++)
      if (r >= 0 && r < n && c >= 0 && c < n) sum += in[r * n + c], count++;
  out[y * n + x] = sum / count;
}
