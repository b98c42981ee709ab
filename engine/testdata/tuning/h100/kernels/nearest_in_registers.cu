// Each thread keeps its 64-element query in registers.
extern "C" __global__ void nearest_in_registers(float *out, const float *query, const float *points, int n, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float q[64], best = 1e30f;
#pragma unroll
  for (int d = 0; d < 64; d++) q[d] = query[d * n + i];
  for (int p = 0; p < count; p++) {
    float dist = 0;
#pragma unroll
    for (int d = 0; d < 64; d++) {
      float e = q[d] - points[p * 64 + d];
      dist += e * e;
    }
    best = fminf(best, dist);
  }
  out[i] = best;
}
