// Cycles between two warps' 1-D texture fetches that hit, on one SM.
#include <cstdio>
#include <initializer_list>

constexpr int WARPS = 32, FETCHES = 1024, TEXELS = 1024;

__device__ unsigned sum_of(unsigned v) { return v; }
__device__ unsigned sum_of(uint2 v) { return v.x + v.y; }
__device__ unsigned sum_of(uint4 v) { return v.x + v.y + v.z + v.w; }

template <typename Texel> __global__ void fetch(unsigned *sink, long long *cycles, cudaTextureObject_t tex, int stride) {
  unsigned sum = 0;
  __syncthreads();
  long long start = clock64();
#pragma unroll 8
  for (int k = 0; k < FETCHES; k++) sum += sum_of(tex1Dfetch<Texel>(tex, (threadIdx.x * stride + 32 * k) % TEXELS));
  sink[threadIdx.x] = sum;
  __syncthreads();
  *cycles = clock64() - start;
}

template <typename Texel> void measure(unsigned *sink, long long *cycles) {
  cudaResourceDesc res = {};
  res.resType = cudaResourceTypeLinear;
  res.res.linear.desc = cudaCreateChannelDesc<Texel>();
  cudaMalloc(&res.res.linear.devPtr, res.res.linear.sizeInBytes = TEXELS * sizeof(Texel));
  cudaTextureDesc desc = {};
  cudaTextureObject_t tex;
  cudaCreateTextureObject(&tex, &res, &desc, nullptr);
  for (int stride : {0, 1, 2, 8, 33, 32}) {
    long long took;
    for (int run = 0; run < 2; run++) fetch<Texel><<<1, 32 * WARPS>>>(sink, cycles, tex, stride);
    cudaMemcpy(&took, cycles, sizeof took, cudaMemcpyDeviceToHost);
    printf("texture/%zu_bytes_stride%d,%.2f\n", sizeof(Texel), stride, double(took) / WARPS / FETCHES);
  }
}

int main() {
  unsigned *sink;
  long long *cycles;
  cudaMalloc(&sink, 32 * WARPS * sizeof *sink);
  cudaMalloc(&cycles, sizeof *cycles);
  measure<unsigned>(sink, cycles);
  measure<uint2>(sink, cycles);
  measure<uint4>(sink, cycles);
}

// On an H100, by the stride between lanes in texels:
//
//   bytes    0   1   2   8  33  32
//       4    4   4   4   8  16  32
//       8    4   4   8  32  16  32
//      16    8   8   8  32  32  32
