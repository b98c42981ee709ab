// Sorts 128 keys one bit at a time, with a scan of the set bits.
extern "C" __global__ void radix_bit_by_bit(unsigned *data, int bits) {
  __shared__ unsigned keys[128], ones[128];
  int t = threadIdx.x;
  unsigned v = data[blockIdx.x * blockDim.x + threadIdx.x];
  for (int b = 0; b < bits; b++) {
    unsigned bit = v >> b & 1;
    ones[t] = bit;
    __syncthreads();
    for (int d = 1; d < 128; d *= 2) {
      unsigned u = t >= d ? ones[t - d] : 0;
      __syncthreads();
      ones[t] += u;
      __syncthreads();
    }
    keys[bit ? 127 - ones[127] + ones[t] : t - ones[t]] = v;
    __syncthreads();
    v = keys[t];
  }
  data[blockIdx.x * blockDim.x + threadIdx.x] = v;
}
