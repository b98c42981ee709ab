extern "C" __global__ void scan_shuffle(int *out, const int *in) {
  __shared__ int totals[32];
  int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  auto scan = [lane](int x) {
    for (int gap = 1; gap < 32; gap *= 2) {
      int below = __shfl_up_sync(~0u, x, gap);
      if (lane >= gap) x += below;
    }
    return x;
  };
  int x = scan(in[i]);
  if (lane == 31) totals[warp] = x;
  __syncthreads();
  if (warp == 0) totals[lane] = scan(lane < blockDim.x / 32 ? totals[lane] : 0);
  __syncthreads();
  out[i] = x + (warp ? totals[warp - 1] : 0);
}
