extern "C" __global__ void local_histogram(int *out, const int *in, int per_thread) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x, counts[32] = {};
  for (int j = 0; j < per_thread; j++) counts[in[j * threads + i]]++;
  int best = 0;
  for (int bin = 0; bin < 32; bin++) best = max(best, counts[bin] * 32 + bin);
  out[i] = best;
}
