// 3x3 convolution with stride 2, summed over the input channels; blockIdx.z picks the filter.
extern "C" __global__ void conv_stride_two(float *out, const float *in, const float *weights, int n, int channels) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  int w = 2 * n + 1;
  float sum = 0;
  for (int c = 0; c < channels; c++)
    for (int a = 0; a < 3; a++)
      for (int b = 0; b < 3; b++)
        sum += in[(c * w + 2 * y + a) * w + 2 * x + b] * weights[(blockIdx.z * channels + c) * 9 + a * 3 + b];
  out[(blockIdx.z * n + y) * n + x] = sum;
}
