extern "C" __global__ void sepia_rgb(unsigned char *out, const unsigned char *in, int pixels) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= pixels) return;
  float r = in[3 * i], g = in[3 * i + 1], b = in[3 * i + 2];
  out[3 * i] = fminf(255, 0.375f * r + 0.75f * g + 0.1875f * b);
  out[3 * i + 1] = fminf(255, 0.375f * r + 0.6875f * g + 0.125f * b);
  out[3 * i + 2] = fminf(255, 0.25f * r + 0.5f * g + 0.125f * b);
}
