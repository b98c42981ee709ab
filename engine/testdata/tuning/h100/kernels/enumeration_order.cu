extern "C" __global__ void enumeration_order(int *out, const int *in, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, v = in[i], place = 0;
  for (int j = 0; j < n; j++) place += in[j] < v || (in[j] == v && j < i);
  out[place] = v;
}
