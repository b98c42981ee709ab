extern "C" __global__ void shared_atomic_max(int *tops, const int *values, const int *groups, int n) {
  __shared__ int top[64];
  if (threadIdx.x < 64) top[threadIdx.x] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) atomicMax(&top[groups[i]], values[i]);
  __syncthreads();
  if (threadIdx.x < 64) atomicMax(&tops[threadIdx.x], top[threadIdx.x]);
}
