// One block scans the whole array, carrying the total from chunk to chunk.
extern "C" __global__ void scan_with_carry(int *out, const int *in, int n) {
  __shared__ int s[512];
  int t = threadIdx.x, carry = 0;
  for (int base = 0; base < n; base += 512) {
    s[t] = in[base + t];
    __syncthreads();
    for (int d = 1; d < 512; d *= 2) {
      int v = t >= d ? s[t - d] : 0;
      __syncthreads();
      s[t] += v;
      __syncthreads();
    }
    out[base + t] = carry + s[t];
    carry += s[511];
    __syncthreads();
  }
}
