// One block solves one unit lower-triangular system, modulo 2^32.
extern "C" __global__ void forward_substitute(unsigned *x, const unsigned *l, int n) {
  __shared__ unsigned s[256];
  int t = threadIdx.x;
  s[t] = x[blockIdx.x * n + t];
  for (int k = 0; k < n; k++) {
    __syncthreads();
    if (t > k) s[t] -= l[k * n + t] * s[k];
  }
  x[blockIdx.x * n + t] = s[t];
}
