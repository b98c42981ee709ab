extern "C" __global__ void blend_pixels(uchar4 *out, const uchar4 *front, const uchar4 *back) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  uchar4 f = front[i], b = back[i];
  int a = f.w, rest = 255 - a;
  out[i] = make_uchar4((f.x * a + b.x * rest) / 255, (f.y * a + b.y * rest) / 255, (f.z * a + b.z * rest) / 255, 255);
}
