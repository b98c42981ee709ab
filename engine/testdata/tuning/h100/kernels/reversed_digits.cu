extern "C" __global__ void reversed_digits(unsigned *out, const unsigned *in, unsigned base) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, len = 0;
  unsigned char digit[32];
  for (unsigned v = in[i]; v; v /= base) digit[len++] = v % base;
  unsigned r = 0;
  for (int k = 0; k < len; k++) r = r * base + digit[k];
  out[i] = r;
}
