// Stable two-bit radix pass over the 256 keys of a block, ranked with warp votes.
extern "C" __global__ void radix_ballot_pass(unsigned *out, const unsigned *in, int shift) {
  __shared__ int start[4 * 8];
  int t = threadIdx.x, lane = t % 32, warp = t / 32, base = blockIdx.x * 256, rank = 0;
  unsigned key = in[base + t], digit = key >> shift & 3;
  for (int d = 0; d < 4; d++) {
    unsigned votes = __ballot_sync(~0u, digit == d);
    if (digit == d) rank = __popc(votes & ((1u << lane) - 1));
    if (lane == 0) start[d * 8 + warp] = __popc(votes);
  }
  __syncthreads();
  if (warp == 0) {
    int own = start[lane], sum = own;
    for (int step = 1; step < 32; step *= 2) {
      int v = __shfl_up_sync(~0u, sum, step);
      if (lane >= step) sum += v;
    }
    start[lane] = sum - own;
  }
  __syncthreads();
  out[base + start[digit * 8 + warp] + rank] = key;
}
