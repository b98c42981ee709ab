extern "C" __global__ void csr_scalar_spans(float *y, const int *start, const int *len, const int *col, const float *val, const float *x, int rows) {
  int r = blockIdx.x * blockDim.x + threadIdx.x;
  if (r >= rows) return;
  float sum = 0;
  for (int k = start[r]; k < start[r] + len[r]; k++) sum += val[k] * x[col[k]];
  y[r] = sum;
}
