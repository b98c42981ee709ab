extern "C" __global__ void stream_copy(int4 *out, const int4 *in) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[i];
}
