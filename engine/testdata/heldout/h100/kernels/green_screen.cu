// Replaces the mostly green pixels with the background.
extern "C" __global__ void green_screen(uchar4 *out, const uchar4 *front, const uchar4 *back, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  uchar4 p = front[i];
  if (p.y > p.x + 20 && p.y > p.z + 20) p = back[i];
  out[i] = p;
}
