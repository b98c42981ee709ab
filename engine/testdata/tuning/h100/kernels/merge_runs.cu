extern "C" __global__ void merge_runs(int *out, const int *in, int run) {
  int start = (blockIdx.x * blockDim.x + threadIdx.x) * 2 * run, a = start, b = start + run;
  for (int k = start; k < start + 2 * run; k++)
    if (a < start + run && (b == start + 2 * run || in[a] <= in[b])) out[k] = in[a++];
    else out[k] = in[b++];
}
