// Correlates a signal with a pulse; both are staged in dynamic shared memory.
extern "C" __global__ void matched_filter(float *out, const float *signal, const float *pulse, int length) {
  extern __shared__ float staged[];
  float *p = staged, *window = staged + length;
  int t = threadIdx.x, base = blockIdx.x * blockDim.x;
  for (int k = t; k < length; k += blockDim.x) p[k] = pulse[k];
  for (int k = t; k < blockDim.x + length - 1; k += blockDim.x) window[k] = signal[base + k];
  __syncthreads();
  float sum = 0;
  for (int k = 0; k < length; k++) sum += p[k] * window[t + k];
  out[base + t] = sum;
}
