// Sorts a block's keys one bit at a time.
extern "C" __global__ void split_sort(unsigned *a, int bits) {
  __shared__ unsigned keys[256], ones[8];
  unsigned t = threadIdx.x, key = a[blockIdx.x * 256 + t];
  for (int bit = 0; bit < bits; bit++) {
    unsigned set = key >> bit & 1, votes = __ballot_sync(~0u, set), before = __popc(votes & ((1u << t % 32) - 1)), all = 0;
    if (t % 32 == 0) ones[t / 32] = __popc(votes);
    __syncthreads();
    for (int w = 0; w < 8; w++) all += ones[w], before += w < t / 32 ? ones[w] : 0;
    keys[set ? 256 - all + before : t - before] = key;
    __syncthreads();
    key = keys[t];
  }
  a[blockIdx.x * 256 + t] = key;
}
