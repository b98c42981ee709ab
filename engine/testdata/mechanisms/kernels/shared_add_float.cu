// Float atomics on shared memory, which run as a loop.
extern "C" __global__ void shared_add_float(float *out, int mask, int steps) {
  __shared__ float s[1024];
  s[threadIdx.x] = 0;
  __syncthreads();
#pragma unroll 1
  for (int k = 0; k < steps; k++) atomicAdd(s + (threadIdx.x & mask), 1.0f);
  __syncthreads();
  out[blockIdx.x * blockDim.x + threadIdx.x] = s[threadIdx.x];
}
