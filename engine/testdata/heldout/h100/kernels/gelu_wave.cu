extern "C" __global__ void gelu_wave(float *out, const float *in) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = in[i] / 16 - 3;
  out[i] = 0.5f * x * (1 + tanhf(0.7978846f * (x + 0.044715f * x * x * x))) + sinf(x) + 2;
}
