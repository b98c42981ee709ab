extern "C" __global__ void invert_rows(unsigned char *image, int width) {
  unsigned char *row = image + (blockIdx.x * blockDim.x + threadIdx.x) * width;
  for (int x = 0; x < width; x++) row[x] = 255 - row[x];
}
