__constant__ unsigned char pattern[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
extern "C" __global__ void ordered_dither(unsigned char *out, const unsigned char *in, int w) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  out[y * w + x] = in[y * w + x] > pattern[y % 4][x % 4] * 16 + 8 ? 255 : 0;
}
