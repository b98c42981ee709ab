extern "C" __global__ void radix_split(unsigned *keys, int bits) {
  __shared__ unsigned s[256], ones[8];
  unsigned t = threadIdx.x, lane = t % 32, warp = t / 32, key = keys[blockIdx.x * 256 + t];
  for (int b = 0; b < bits; b++) {
    unsigned bit = key >> b & 1, votes = __ballot_sync(~0u, bit);
    if (lane == 0) ones[warp] = __popc(votes);
    __syncthreads();
    unsigned before = __popc(votes & ((1u << lane) - 1)), total = 0;
    for (int w = 0; w < 8; w++) {
      total += ones[w];
      if (w < warp) before += ones[w];
    }
    s[bit ? 256 - total + before : t - before] = key;
    __syncthreads();
    key = s[t];
  }
  keys[blockIdx.x * 256 + t] = key;
}
