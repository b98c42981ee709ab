extern "C" __global__ void lone_block_dot(int *out, const int *a, const int *b, int n) {
  __shared__ int s[1024];
  int t = threadIdx.x, sum = 0;
  for (int i = t; i < n; i += 1024) sum += a[i] * b[i];
  s[t] = sum;
  __syncthreads();
  for (int d = 512; d > 0; d /= 2) {
    if (t < d) s[t] += s[t + d];
    __syncthreads();
  }
  if (t == 0) *out = s[0];
}
