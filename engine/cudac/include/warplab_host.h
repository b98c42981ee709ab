// Enough of the runtime API for the host code of a pasted program to compile. None of it runs.
#pragma once

// nvcc includes these too. A machine with no C library's headers can still compile kernels.
#if __has_include(<cstdlib>) && __has_include(<cmath>)
#include <cmath>
#include <cstdlib>
#include <limits.h>
#include <stdint.h>
#endif

typedef enum cudaError { cudaSuccess, cudaErrorInvalidValue, cudaErrorMemoryAllocation } cudaError_t;
enum cudaMemcpyKind {
  cudaMemcpyHostToHost, cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice, cudaMemcpyDefault
};
typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;

struct cudaDeviceProp {
  char name[256];
  size_t totalGlobalMem, totalConstMem, sharedMemPerBlock, sharedMemPerMultiprocessor;
  int major, minor, multiProcessorCount, warpSize, regsPerBlock, regsPerMultiprocessor, l2CacheSize;
  int maxThreadsPerBlock, maxThreadsPerMultiProcessor, maxThreadsDim[3], maxGridSize[3];
  int clockRate, memoryClockRate, memoryBusWidth;
};

extern "C" {
int cudaConfigureCall(dim3 grid, dim3 block, size_t shared = 0, cudaStream_t stream = 0);
unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared = 0, void *stream = 0);
}
const char *cudaGetErrorString(cudaError_t);
const char *cudaGetErrorName(cudaError_t);

#define WARPLAB_HOST(name) template <class... Args> cudaError_t cuda##name(Args &&...);
WARPLAB_HOST(Malloc) WARPLAB_HOST(MallocHost) WARPLAB_HOST(MallocManaged) WARPLAB_HOST(MallocPitch) WARPLAB_HOST(HostAlloc)
WARPLAB_HOST(Free) WARPLAB_HOST(FreeHost) WARPLAB_HOST(Memset) WARPLAB_HOST(MemsetAsync) WARPLAB_HOST(MemGetInfo)
WARPLAB_HOST(Memcpy) WARPLAB_HOST(MemcpyAsync) WARPLAB_HOST(Memcpy2D) WARPLAB_HOST(MemPrefetchAsync)
WARPLAB_HOST(MemcpyToSymbol) WARPLAB_HOST(MemcpyFromSymbol) WARPLAB_HOST(GetLastError) WARPLAB_HOST(PeekAtLastError)
WARPLAB_HOST(DeviceSynchronize) WARPLAB_HOST(ThreadSynchronize) WARPLAB_HOST(DeviceReset)
WARPLAB_HOST(SetDevice) WARPLAB_HOST(GetDevice) WARPLAB_HOST(GetDeviceCount) WARPLAB_HOST(GetDeviceProperties)
WARPLAB_HOST(EventCreate) WARPLAB_HOST(EventRecord) WARPLAB_HOST(EventSynchronize) WARPLAB_HOST(EventElapsedTime)
WARPLAB_HOST(EventDestroy) WARPLAB_HOST(StreamCreate) WARPLAB_HOST(StreamSynchronize) WARPLAB_HOST(StreamDestroy)
WARPLAB_HOST(OccupancyMaxPotentialBlockSize) WARPLAB_HOST(OccupancyMaxActiveBlocksPerMultiprocessor)
