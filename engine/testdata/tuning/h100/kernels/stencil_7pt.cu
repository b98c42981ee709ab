extern "C" __global__ void stencil_7pt(float *out, const float *in, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  int z = blockIdx.z * blockDim.z + threadIdx.z, i = (z * n + y) * n + x;
  if (min(x, min(y, z)) > 0 && max(x, max(y, z)) < n - 1)
    out[i] = 6 * in[i] + in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + in[i - n * n] + in[i + n * n];
}
