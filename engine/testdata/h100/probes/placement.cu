// Which SMs share a cluster (GPC), and where and when each block of a launch starts.
#include <cstdio>
#include <vector>

struct Stay { long long start, end, timer; int sm; };

__global__ void stay(Stay *out, int cycles, int uneven) {
  long long start = clock64(), timer;
  int sm, span = cycles + (blockIdx.x * 2654435761u >> 16) % (uneven + 1);
  asm volatile("mov.u32 %0, %%smid;" : "=r"(sm));
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(timer));
  while (clock64() - start < span) {}
  if (threadIdx.x == 0) out[blockIdx.x] = {start, clock64(), timer, sm};
}

int main() {
  Stay *out;
  cudaMalloc(&out, 32768 * sizeof(Stay));
  auto print = [&](const char *kind, int blocks, int threads, int cycles, int round) {
    std::vector<Stay> stays(blocks);
    cudaMemcpy(stays.data(), out, blocks * sizeof(Stay), cudaMemcpyDeviceToHost);
    for (int b = 0; b < blocks; b++)
      printf("%s,%d,%d,%d,%d,%d,%d,%lld,%lld,%lld\n", kind, blocks, threads, cycles, round, b, stays[b].sm,
             stays[b].start - stays[0].start, stays[b].end - stays[0].start, stays[b].timer - stays[0].timer);
  };
  puts("kind,blocks,threads,cycles,round,block,sm,start,end,nanoseconds");
  for (int size : {2, 4, 8}) {
    cudaLaunchAttribute cluster = {cudaLaunchAttributeClusterDimension};
    cluster.val.clusterDim = {(unsigned)size, 1, 1};
    cudaLaunchConfig_t config = {4096, 256, 0, 0, &cluster, 1};
    cudaLaunchKernelEx(&config, stay, out, 2000, 4000);
    print("cluster", 4096, 256, size, 0);
  }
  int shapes[][3] = {{16, 128, 9000}, {32, 128, 9000}, {64, 128, 9000}, {128, 128, 9000}, {256, 256, 9000}, {512, 256, 9000},
                     {1024, 256, 9000}, {2048, 256, 9000}, {512, 1024, 9000}, {2048, 64, 9000}, {4096, 128, 800}, {16384, 32, 800},
                     {8192, 256, 600}, {8192, 256, 0}, {4096, 512, 300}, {2048, 1024, 300}};
  for (auto &shape : shapes)
    for (int round = 0; round < 3; round++) {
      stay<<<shape[0], shape[1]>>>(out, shape[2], 0);
      print("plain", shape[0], shape[1], shape[2], round);
    }
  return cudaDeviceSynchronize();
}
