// Converts interleaved RGB to grey with integer weights.
extern "C" __global__ void colour_to_grey_2d(unsigned char *out, const unsigned char *in, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w || y >= h) return;
  int i = y * w + x;
  out[i] = (21 * in[3 * i] + 72 * in[3 * i + 1] + 7 * in[3 * i + 2]) / 100;
}
