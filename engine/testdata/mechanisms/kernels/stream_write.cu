extern "C" __global__ void stream_write(int4 *out) {
  int i = blockIdx.x * blockDim.x * 4 + threadIdx.x;
#pragma unroll
  for (int k = 0; k < 4; k++) out[i + k * blockDim.x] = make_int4(1, 2, 3, 4);
}
