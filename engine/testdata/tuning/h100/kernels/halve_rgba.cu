// Next mipmap level: each output pixel averages a 2x2 square.
extern "C" __global__ void halve_rgba(uchar4 *out, const uchar4 *in, int width) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  const uchar4 *top = in + 4 * y * width + 2 * x, *bottom = top + 2 * width;
  uchar4 a = top[0], b = top[1], c = bottom[0], d = bottom[1];
  out[y * width + x] = make_uchar4((a.x + b.x + c.x + d.x + 2) / 4, (a.y + b.y + c.y + d.y + 2) / 4,
                                   (a.z + b.z + c.z + d.z + 2) / 4, (a.w + b.w + c.w + d.w + 2) / 4);
}
