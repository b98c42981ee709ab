// Radix sort of 256 keys per block, one bit per pass, placing keys by a scan of the bits.
extern "C" __global__ void radix_scan_passes(unsigned *out, const unsigned *in, int bits) {
  __shared__ unsigned keys[256], ones[256];
  int t = threadIdx.x;
  unsigned key = in[blockIdx.x * 256 + t];
  for (int b = 0; b < bits; b++) {
    unsigned bit = (key >> b) & 1;
    ones[t] = bit;
    __syncthreads();
    for (int step = 1; step < 256; step *= 2) {
      unsigned add = t >= step ? ones[t - step] : 0;
      __syncthreads();
      ones[t] += add;
      __syncthreads();
    }
    keys[bit ? 255 - ones[255] + ones[t] : t - ones[t]] = key;
    __syncthreads();
    key = keys[t];
  }
  out[blockIdx.x * 256 + t] = key;
}
