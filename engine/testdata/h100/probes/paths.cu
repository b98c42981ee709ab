// What sets of SMs get of the way to L2: one SM, a pair, part or all of a cluster (GPC), or the whole GPU.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

__device__ int smid() {
  int sm;
  asm volatile("mov.u32 %0, %%smid;" : "=r"(sm));
  return sm;
}

__global__ void where(int *out) {
  long long start = clock64();
  while (clock64() - start < 2000 + (blockIdx.x * 2654435761u >> 16) % 4000) {}
  out[blockIdx.x] = smid();
}

enum { Load, Store, Add };
const int turns = 256, lines = 512;  // each SM has its own lines

// A warp's access covers 32 / lanesPerLine lines, and the first lanesPerLine words of each.
template <int op> __global__ void stream(int *data, const bool *active, int *cycles, int lanesPerLine) {
  int sm = smid(), line = threadIdx.x / lanesPerLine, sum = 0;
  if (!active[sm]) return;
  int *mine = data + sm * lines * 32 + threadIdx.x % lanesPerLine;
  __syncthreads();
  long long start = clock64();
#pragma unroll 8
  for (int i = 0; i < turns; i++) {
    int *p = mine + (line + i * (1024 / lanesPerLine + 33)) % lines * 32;
    if (op == Load) sum += __ldcg(p);
    if (op == Store) asm volatile("st.global.u32 [%0], %1;" ::"l"(p), "r"(i));
    if (op == Add) atomicAdd(p, i);
  }
  if (sum == 12345) *data = 1;
  __syncthreads();
  cycles[sm] = clock64() - start;
}

int main() {
  int sms, *data, *cycles, *places;
  bool *active;
  cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
  cudaMalloc(&data, sms * lines * 128), cudaMalloc(&cycles, sms * 4), cudaMalloc(&active, sms), cudaMalloc(&places, 8192 * 4);
  cudaMemset(data, 0, sms * lines * 128);

  // Blocks of one cluster launch share a GPC.
  std::vector<int> group(sms), at(8192);
  std::iota(group.begin(), group.end(), 0);
  for (unsigned size : {2, 4, 8}) {
    cudaLaunchAttribute cluster = {cudaLaunchAttributeClusterDimension};
    cluster.val.clusterDim = {size, 1, 1};
    cudaLaunchConfig_t config = {8192, 256, 0, 0, &cluster, 1};
    cudaLaunchKernelEx(&config, where, places);
    cudaMemcpy(at.data(), places, 8192 * 4, cudaMemcpyDeviceToHost);
    for (int b = 0; b < 8192; b++) {
      int one = group[at[b]], other = group[at[b / size * size]];
      std::replace(group.begin(), group.end(), std::max(one, other), std::min(one, other));
    }
  }
  std::vector<std::vector<int>> clusters;
  for (int first = 0; first < sms; first++)
    if (group[first] == first) {
      clusters.emplace_back();
      for (int sm = 0; sm < sms; sm++)
        if (group[sm] == first) clusters.back().push_back(sm);
    }

  std::vector<std::vector<int>> sets = clusters;
  auto &one = clusters[1];
  for (size_t n : {1, 2, 4, 6, 8, 12}) sets.emplace_back(one.begin(), one.begin() + std::min(n, one.size()));
  for (size_t step : {2, 6}) {
    sets.emplace_back();
    for (size_t i = 0; i < one.size(); i += step) sets.back().push_back(one[i]);
  }
  sets.emplace_back();
  for (size_t i = 0; i < one.size(); i++)
    if (i % 6 < 2) sets.back().push_back(one[i]);
  for (int n : {16, 32, 64, sms}) {
    sets.emplace_back(n);
    std::iota(sets.back().begin(), sets.back().end(), 0);
  }

  puts("op,lanes_per_line,sms,cycles_per_line");
  void (*kernels[])(int *, const bool *, int *, int) = {stream<Load>, stream<Store>, stream<Add>};
  const char *names[] = {"load", "store", "add"};
  for (int op : {Load, Store, Add})
    for (int lanesPerLine : {32, 16, 8, 1})
      for (auto &set : sets) {
        std::vector<char> on(sms);
        std::vector<int> took(sms);
        for (int sm : set) on[sm] = 1;
        cudaMemcpy(active, on.data(), sms, cudaMemcpyHostToDevice);
        cudaFuncSetAttribute(kernels[op], cudaFuncAttributeMaxDynamicSharedMemorySize, 120 << 10);
        for (int round = 0; round < 2; round++) kernels[op]<<<sms, 1024, 120 << 10>>>(data, active, cycles, lanesPerLine);
        cudaMemcpy(took.data(), cycles, sms * 4, cudaMemcpyDeviceToHost);
        printf("%s,%d,", names[op], lanesPerLine);
        for (int sm : set) printf(" %d", sm);
        printf(",");
        for (int sm : set) printf(" %.2f", took[sm] / (turns * 1024.0 / lanesPerLine));
        puts("");
      }
  return cudaDeviceSynchronize();
}
