__constant__ float taps[15] = {1, 2, 3, 4, 5, 6, 7, 8, 7, 6, 5, 4, 3, 2, 1};
extern "C" __global__ void conv1d_constant(float *out, const float *in, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int j = 0; j < 15; j++)
    if (i + j - 7 >= 0 && i + j - 7 < n) sum += taps[j] * in[i + j - 7];
  out[i] = sum;
}
