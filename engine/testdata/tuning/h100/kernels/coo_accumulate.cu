extern "C" __global__ void coo_accumulate(float *y, const int *row, const int *col, const float *val, const float *x, int nnz) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < nnz) atomicAdd(&y[row[i]], val[i] * x[col[i]]);
}
