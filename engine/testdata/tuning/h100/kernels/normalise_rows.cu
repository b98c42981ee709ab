extern "C" __global__ void normalise_rows(float *out, const float *in, int width) {
  int row = blockIdx.x * blockDim.x + threadIdx.x, rows = gridDim.x * blockDim.x;
  float v[32], sum = 1;
  for (int k = 0; k < width; k++) sum += v[k] = expf(in[k * rows + row] / 10);
  for (int k = 0; k < width; k++) out[k * rows + row] = v[k] / sum;
}
