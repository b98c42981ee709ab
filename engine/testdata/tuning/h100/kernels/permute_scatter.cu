extern "C" __global__ void permute_scatter(float *out, const float *in, unsigned step, unsigned mask) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i * step & mask] = in[i];
}
