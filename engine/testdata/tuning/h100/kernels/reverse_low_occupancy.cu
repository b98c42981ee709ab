// The dynamic shared memory decides how many blocks share an SM.
extern "C" __global__ void reverse_low_occupancy(float *out, const float *in) {
  extern __shared__ float s[];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  s[threadIdx.x] = in[i];
  __syncthreads();
  out[i] = s[blockDim.x - 1 - threadIdx.x];
}
