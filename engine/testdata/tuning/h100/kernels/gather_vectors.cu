extern "C" __global__ void gather_vectors(float4 *out, const float4 *points, const int *ids) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = points[ids[i]];
}
