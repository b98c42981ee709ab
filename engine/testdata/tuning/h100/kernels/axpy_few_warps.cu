// Unused shared memory or small blocks keep the occupancy low.
extern "C" __global__ void axpy_few_warps(float *y, const float *x, float a, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) y[i] += a * x[i];
}
