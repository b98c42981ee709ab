extern "C" __global__ void recursive_filter(int *out, const int *in, int channels, int samples) {
  int c = blockIdx.x * blockDim.x + threadIdx.x, y = 0;
  for (int k = 0; k < samples; k++) {
    y = (3 * y + in[k * channels + c]) / 4;
    out[k * channels + c] = y;
  }
}
