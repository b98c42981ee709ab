// Each edge adds its weighted source value to its destination.
extern "C" __global__ void edge_list_push(float *out, const int *from, const int *to, const float *weight, const float *value, int edges) {
  for (int e = blockIdx.x * blockDim.x + threadIdx.x; e < edges; e += gridDim.x * blockDim.x)
    atomicAdd(&out[to[e]], weight[e] * value[from[e]]);
}
