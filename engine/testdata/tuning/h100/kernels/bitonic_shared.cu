extern "C" __global__ void bitonic_shared(int *keys) {
  extern __shared__ int s[];
  unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  s[t] = keys[i];
  __syncthreads();
  for (unsigned size = 2; size <= blockDim.x; size *= 2)
    for (unsigned gap = size / 2; gap > 0; gap /= 2) {
      unsigned other = t ^ gap;
      if (other > t && (s[t] > s[other]) == ((t & size) == 0)) {
        int held = s[t];
        s[t] = s[other];
        s[other] = held;
      }
      __syncthreads();
    }
  keys[i] = s[t];
}
