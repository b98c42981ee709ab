// Mean of a nodal field over the four corners of each mesh cell, weighted by its volume.
extern "C" __global__ void cell_averages(float *out, const int4 *corners, const float *field, const float *volume, int cells) {
  for (int c = blockIdx.x * blockDim.x + threadIdx.x; c < cells; c += gridDim.x * blockDim.x) {
    int4 v = corners[c];
    out[c] = 0.25f * volume[c] * (field[v.x] + field[v.y] + field[v.z] + field[v.w]);
  }
}
