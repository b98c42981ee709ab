// Sorts 2048 keys below 256 per block: count, scan, then place.
extern "C" __global__ void counting_sort_tile(int *out, const int *in) {
  __shared__ int count[256];
  int t = threadIdx.x, base = blockIdx.x * 2048;
  count[t] = 0;
  __syncthreads();
  for (int k = t; k < 2048; k += 256) atomicAdd(&count[in[base + k]], 1);
  __syncthreads();
  int own = count[t];
  for (int step = 1; step < 256; step *= 2) {
    int v = t >= step ? count[t - step] : 0;
    __syncthreads();
    count[t] += v;
    __syncthreads();
  }
  for (int k = count[t] - own; k < count[t]; k++) out[base + k] = t;
}
