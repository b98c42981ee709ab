extern "C" __global__ void hash_rounds(unsigned *out, const unsigned *in, int rounds, unsigned buckets) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, h = i, k = in[i];
  for (int r = 0; r < rounds; r++) {
    k *= 0xcc9e2d51, k = k << 15 | k >> 17;
    h ^= k * 0x1b873593, h = (h << 13 | h >> 19) * 5 + 0xe6546b64;
  }
  out[i] = h % buckets;
}
