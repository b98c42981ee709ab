// These kernels need NVIDIA's own headers.
#include "common.h"
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda/atomic>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_pipeline.h>

namespace cg = cooperative_groups;

KERNEL(half_precision) {
  unsigned t = THREAD;
  __half a = __float2half((in[t] >> 20) / 64.0f), b = __int2half_rn(t + 1);
  __half2 pair = __hfma2(__halves2half2(a, b), __float2half2_rn(0.3f), __lowhigh2highlow(__halves2half2(a, -b)));
  __nv_bfloat16 wide = __float2bfloat16(in[t]) * __float2bfloat16(0.7f);
  ((__half2 *)out)[4 * t] = __hmax2(pair, __hgt2(pair, __half2half2(b)));
  out[4 * t + 1] = __half_as_ushort(__hadd_rn(a, b)) + (a < b) + __half2int_rd(-a);
  out[4 * t + 2] = __bfloat16_as_ushort(wide);
  atomicAdd((__half *)(out + 3) + t % 2, __float2half(0.5f));
}

KERNEL(groups) {
  unsigned t = THREAD;
  auto block = cg::this_thread_block();
  auto tile = cg::tiled_partition<8>(block);
  out[2 * t] = cg::reduce(tile, in[t] >> 8, cg::plus<unsigned>()) + tile.shfl(t, 2) + tile.ballot(in[t] & 256);
  block.sync();
  out[2 * t + 1] = __vabsdiffu4(in[t], in[t + 1]) + __vaddss2(in[t], in[t + 2]) + __vsadu4(in[t], t) + __vimax3_s32(t, in[t], 50);
  cuda::atomic_ref<unsigned, cuda::thread_scope_device>(out[256]).fetch_add(t, cuda::memory_order_acq_rel);
}

KERNEL(asynchronous_copies) {
  __shared__ uint4 staged[64];
  __pipeline_memcpy_async(&staged[threadIdx.x], (const uint4 *)in + THREAD, 16, threadIdx.x % 3 * 5);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();
  ((uint4 *)out)[THREAD] = staged[63 - threadIdx.x];
}
