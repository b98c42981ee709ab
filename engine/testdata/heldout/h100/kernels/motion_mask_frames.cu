// Marks the pixels whose values spread widely over a stack of frames.
extern "C" __global__ void motion_mask_frames(unsigned char *out, const unsigned char *in, int n, int frames) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int lo = 255, hi = 0;
  for (int k = 0; k < frames; k++) {
    int v = in[k * n + i];
    lo = min(lo, v);
    hi = max(hi, v);
  }
  out[i] = hi - lo > 220 ? 255 : 0;
}
