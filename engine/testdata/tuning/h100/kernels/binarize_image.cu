extern "C" __global__ void binarize_image(unsigned char *out, const unsigned char *in, int level, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i] > level ? 255 : 0;
}
