extern "C" __global__ void rank_in_tile(float *out, const float *in) {
  __shared__ float tile[256];
  int t = threadIdx.x, rank = 0;
  float x = tile[t] = in[blockIdx.x * 256 + t];
  __syncthreads();
  for (int j = 0; j < 256; j++) rank += tile[j] < x || (tile[j] == x && j < t);
  out[blockIdx.x * 256 + rank] = x;
}
