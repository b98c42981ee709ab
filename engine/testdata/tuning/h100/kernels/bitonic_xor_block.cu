extern "C" __global__ void bitonic_xor_block(float *data) {
  extern __shared__ float s[];
  int t = threadIdx.x;
  s[t] = data[blockIdx.x * blockDim.x + threadIdx.x];
  __syncthreads();
  for (int k = 2; k <= blockDim.x; k *= 2)
    for (int j = k / 2; j > 0; j /= 2) {
      int p = t ^ j;
      if (p > t) {
        float a = s[t], b = s[p];
        if ((t & k) ? a < b : a > b) s[t] = b, s[p] = a;
      }
      __syncthreads();
    }
  data[blockIdx.x * blockDim.x + threadIdx.x] = s[t];
}
