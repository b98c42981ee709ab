// One thread per channel slides a window along its samples, keeping a running sum.
extern "C" __global__ void moving_average_channels(float *out, const float *in, int channels, int samples, int window) {
  int c = blockIdx.x * blockDim.x + threadIdx.x;
  if (c >= channels) return;
  float sum = 0, scale = 1.0f / window;
  for (int s = 0; s < samples; s++) {
    sum += in[s * channels + c];
    if (s >= window) sum -= in[(s - window) * channels + c];
    out[s * channels + c] = sum * scale;
  }
}
