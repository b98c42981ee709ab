// A counting sort of each block's segment of keys below 64.
extern "C" __global__ void tally_and_refill(int *out, const int *in, int len) {
  __shared__ int count[64];
  int t = threadIdx.x, base = blockIdx.x * len;
  count[t] = 0;
  __syncthreads();
  for (int k = t; k < len; k += 64) atomicAdd(&count[in[base + k]], 1);
  __syncthreads();
  for (int k = 0; k < t; k++) base += count[k];
  for (int k = 0; k < count[t]; k++) out[base + k] = t;
}
