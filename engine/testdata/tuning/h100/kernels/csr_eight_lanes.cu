// Eight lanes share one sparse row.
extern "C" __global__ void csr_eight_lanes(float *y, const int *start, const int *len, const int *col, const float *val, const float *x) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, r = i / 8, end = start[r] + len[r];
  float sum = 0;
  for (int k = start[r] + i % 8; k < end; k += 8) sum += val[k] * x[col[k]];
  for (int d = 4; d > 0; d /= 2) sum += __shfl_down_sync(~0u, sum, d, 8);
  if (i % 8 == 0) y[r] = sum;
}
