// One 3x3 layer of a convolutional network.
extern "C" __global__ void conv_layer(float *out, const float *in, const float *weights, int n, int channels) {
  int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y, m = blockIdx.z, pitch = n + 2;
  float sum = 0;
  for (int c = 0; c < channels; c++)
    for (int p = 0; p < 3; p++)
      for (int q = 0; q < 3; q++) sum += in[(c * pitch + y + p) * pitch + x + q] * weights[((m * channels + c) * 3 + p) * 3 + q];
  out[(m * n + y) * n + x] = fmaxf(sum, 0);
}
