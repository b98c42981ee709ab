extern "C" __global__ void mirror_rgb(uchar3 *out, const uchar3 *in, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w && y < h) out[y * w + x] = in[y * w + w - 1 - x];
}
