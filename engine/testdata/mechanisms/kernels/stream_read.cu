// Reads 16 bytes a thread, four at a time, and writes next to nothing.
extern "C" __global__ void stream_read(int *out, const int4 *in) {
  int i = blockIdx.x * blockDim.x * 4 + threadIdx.x, sum = 0;
#pragma unroll
  for (int k = 0; k < 4; k++) {
    int4 v = in[i + k * blockDim.x];
    sum += v.x + v.y + v.z + v.w;
  }
  if (sum == -1) *out = sum;
}
