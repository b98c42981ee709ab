extern "C" __global__ void blend_rgba(uchar4 *out, const uchar4 *a, const uchar4 *b) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  uchar4 p = a[i], q = b[i];
  int w = p.w;
  out[i] = make_uchar4((p.x * w + q.x * (255 - w)) / 255, (p.y * w + q.y * (255 - w)) / 255, (p.z * w + q.z * (255 - w)) / 255, 255);
}
