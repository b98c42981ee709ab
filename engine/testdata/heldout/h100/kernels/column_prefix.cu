extern "C" __global__ void column_prefix(float *out, const float *in, int rows, int width) {
  int column = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int r = 0; r < rows; r++) out[r * width + column] = sum += in[r * width + column];
}
