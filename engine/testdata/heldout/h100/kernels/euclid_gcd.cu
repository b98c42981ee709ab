extern "C" __global__ void euclid_gcd(unsigned *out, const unsigned *as, const unsigned *bs) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, a = as[i], b = bs[i];
  while (b != 0) {
    unsigned rest = a % b;
    a = b, b = rest;
  }
  out[i] = a;
}
