// One block per row finds the first position of the largest value.
extern "C" __global__ void argmax_per_block(int *out, const float *in, int columns) {
  __shared__ float value[1024];
  __shared__ int place[1024];
  int t = threadIdx.x, at = 0;
  float best = -1e30f;
  for (int c = t; c < columns; c += blockDim.x) {
    float v = in[blockIdx.x * columns + c];
    if (v > best) best = v, at = c;
  }
  value[t] = best;
  place[t] = at;
  __syncthreads();
  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    if (t < half && (value[t + half] > value[t] || (value[t + half] == value[t] && place[t + half] < place[t]))) {
      value[t] = value[t + half];
      place[t] = place[t + half];
    }
    __syncthreads();
  }
  if (t == 0) out[blockIdx.x] = place[0];
}
