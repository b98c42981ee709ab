extern "C" __global__ void brighten_rgba(uchar4 *img, int amount, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  uchar4 p = img[i];
  img[i] = make_uchar4(min(p.x + amount, 255), min(p.y + amount, 255), min(p.z + amount, 255), p.w);
}
