// Barriers, warp primitives, atomics, bit operations and printf.
#pragma once

typedef unsigned long long warplab_u64;

extern "C" {
__device__ int vprintf(const char *, const char *);
__device__ int printf(const char *, ...);
__device__ void __assertfail(const char *condition, const char *file, unsigned line, const char *function, size_t);
}
WARPLAB_DEVICE void __assert_fail(const char *condition, const char *file, unsigned line, const char *function) {
  __assertfail(condition, file, line, function, 1);
}
WARPLAB_DEVICE void *memcpy(void *to, const void *from, size_t n) { return __builtin_memcpy(to, from, n); }
WARPLAB_DEVICE void *memset(void *to, int byte, size_t n) { return __builtin_memset(to, byte, n); }

WARPLAB_DEVICE int __syncthreads_count(int p) { return __nvvm_bar0_popc(p); }
WARPLAB_DEVICE int __syncthreads_and(int p) { return __nvvm_bar0_and(p); }
WARPLAB_DEVICE int __syncthreads_or(int p) { return __nvvm_bar0_or(p); }
WARPLAB_DEVICE void __syncwarp(unsigned mask = ~0u) { __nvvm_bar_warp_sync(mask); }
WARPLAB_DEVICE void __threadfence_block() { __nvvm_membar_cta(); }
WARPLAB_DEVICE void __threadfence() { __nvvm_membar_gl(); }
WARPLAB_DEVICE void __threadfence_system() { __nvvm_membar_sys(); }
WARPLAB_DEVICE void __nanosleep(unsigned n) { asm volatile("nanosleep.u32 %0;" ::"r"(n)); }
WARPLAB_DEVICE void __trap() { asm volatile("trap;"); }
WARPLAB_DEVICE long long clock64() { return __nvvm_read_ptx_sreg_clock64(); }

WARPLAB_DEVICE unsigned __activemask() { unsigned m; asm volatile("activemask.b32 %0;" : "=r"(m)); return m; }
WARPLAB_DEVICE unsigned __ballot_sync(unsigned mask, int p) { return __nvvm_vote_ballot_sync(mask, p); }
WARPLAB_DEVICE int __any_sync(unsigned mask, int p) { return __nvvm_vote_any_sync(mask, p); }
WARPLAB_DEVICE int __all_sync(unsigned mask, int p) { return __nvvm_vote_all_sync(mask, p); }
WARPLAB_DEVICE unsigned __match_any_sync(unsigned mask, unsigned x) { return __nvvm_match_any_sync_i32(mask, x); }
WARPLAB_DEVICE int __reduce_add_sync(unsigned mask, int x) { return __nvvm_redux_sync_add(x, mask); }

// A shuffle moves 32 bits, so a wider value goes a word at a time.
#define WARPLAB_SHUFFLE(name, mode, clamp) \
  template <class T> WARPLAB_DEVICE T name(unsigned mask, T value, int lane, int width = 32) { \
    int words[(sizeof(T) + 3) / 4] = {}; \
    __builtin_memcpy(words, &value, sizeof(T)); \
    for (int &w : words) w = __nvvm_shfl_sync_##mode##_i32(mask, w, lane, (32 - width) << 8 | clamp); \
    __builtin_memcpy(&value, words, sizeof(T)); \
    return value; \
  }
WARPLAB_SHUFFLE(__shfl_sync, idx, 31) WARPLAB_SHUFFLE(__shfl_up_sync, up, 0)
WARPLAB_SHUFFLE(__shfl_down_sync, down, 31) WARPLAB_SHUFFLE(__shfl_xor_sync, bfly, 31)

#define WARPLAB_ATOMIC(name, builtin, T) \
  WARPLAB_DEVICE T atomic##name(T *p, T x) { return __atomic_##builtin(p, x, __ATOMIC_RELAXED); }
#define WARPLAB_ATOMICS(T, Bits, kind) \
  WARPLAB_ATOMIC(Add, fetch_add, T) WARPLAB_ATOMIC(Sub, fetch_sub, T) WARPLAB_ATOMIC(Exch, exchange_n, T) \
  WARPLAB_ATOMIC(Min, fetch_min, T) WARPLAB_ATOMIC(Max, fetch_max, T) \
  WARPLAB_ATOMIC(And, fetch_and, T) WARPLAB_ATOMIC(Or, fetch_or, T) WARPLAB_ATOMIC(Xor, fetch_xor, T) \
  WARPLAB_DEVICE T atomicCAS(T *p, T expected, T x) { return __nvvm_atom_cas_gen_##kind((Bits *)p, expected, x); }
WARPLAB_ATOMICS(int, int, i) WARPLAB_ATOMICS(unsigned, int, i)
WARPLAB_ATOMICS(long long, long long, ll) WARPLAB_ATOMICS(warplab_u64, long long, ll)
WARPLAB_DEVICE float atomicAdd(float *p, float x) { return __nvvm_atom_add_gen_f(p, x); }
WARPLAB_DEVICE double atomicAdd(double *p, double x) { return __nvvm_atom_add_gen_d(p, x); }
WARPLAB_DEVICE unsigned atomicInc(unsigned *p, unsigned limit) { return __nvvm_atom_inc_gen_ui(p, limit); }
WARPLAB_DEVICE unsigned atomicDec(unsigned *p, unsigned limit) { return __nvvm_atom_dec_gen_ui(p, limit); }

#define WARPLAB_CAST(name, To, From) WARPLAB_DEVICE To name(From x) { return __builtin_bit_cast(To, x); }
WARPLAB_CAST(__float_as_int, int, float) WARPLAB_CAST(__int_as_float, float, int)
WARPLAB_CAST(__float_as_uint, unsigned, float) WARPLAB_CAST(__uint_as_float, float, unsigned)
WARPLAB_CAST(__double_as_longlong, long long, double) WARPLAB_CAST(__longlong_as_double, double, long long)
WARPLAB_DEVICE float atomicExch(float *p, float x) { return __int_as_float(atomicExch((int *)p, __float_as_int(x))); }

WARPLAB_DEVICE int __popc(unsigned x) { return __builtin_popcount(x); }
WARPLAB_DEVICE int __popcll(warplab_u64 x) { return __builtin_popcountll(x); }
WARPLAB_DEVICE int __clz(int x) { return x ? __builtin_clz(x) : 32; }
WARPLAB_DEVICE int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }
WARPLAB_DEVICE int __ffs(int x) { return __builtin_ffs(x); }
WARPLAB_DEVICE int __ffsll(long long x) { return __builtin_ffsll(x); }
WARPLAB_DEVICE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
WARPLAB_DEVICE int __mul24(int x, int y) { return __nvvm_mul24_i(x, y); }
WARPLAB_DEVICE unsigned __umul24(unsigned x, unsigned y) { return __nvvm_mul24_ui(x, y); }
WARPLAB_DEVICE int __mulhi(int x, int y) { return __nvvm_mulhi_i(x, y); }
WARPLAB_DEVICE unsigned __umulhi(unsigned x, unsigned y) { return __nvvm_mulhi_ui(x, y); }
WARPLAB_DEVICE unsigned __byte_perm(unsigned x, unsigned y, unsigned s) { return __nvvm_prmt(x, y, s & 0x7777); }

#define WARPLAB_TERNARY(name, T, ptx) \
  WARPLAB_DEVICE T name(T a, T b, T c) { asm(ptx " %0, %0, %1, %2;" : "+r"(a) : "r"(b), "r"(c)); return a; }
WARPLAB_TERNARY(__funnelshift_l, unsigned, "shf.l.wrap.b32") WARPLAB_TERNARY(__funnelshift_r, unsigned, "shf.r.wrap.b32")
WARPLAB_TERNARY(__dp4a, int, "dp4a.s32.s32") WARPLAB_TERNARY(__dp4a, unsigned, "dp4a.u32.u32")
WARPLAB_TERNARY(__usad, unsigned, "sad.u32")

#define WARPLAB_LDG(T, Bits, kind) WARPLAB_DEVICE T __ldg(const T *p) { return __nvvm_ldg_##kind((const Bits *)p); }
WARPLAB_LDG(char, char, c) WARPLAB_LDG(unsigned char, char, c) WARPLAB_LDG(short, short, s) WARPLAB_LDG(unsigned short, short, s)
WARPLAB_LDG(int, int, i) WARPLAB_LDG(unsigned, int, i) WARPLAB_LDG(long long, long long, ll) WARPLAB_LDG(warplab_u64, long long, ll)
WARPLAB_LDG(float, float, f) WARPLAB_LDG(double, double, d)
WARPLAB_DEVICE float4 __ldg(const float4 *p) {
  typedef float four __attribute__((ext_vector_type(4)));
  return __builtin_bit_cast(float4, __nvvm_ldg_f4((const four *)p));
}

typedef warplab_u64 cudaTextureObject_t;
template <class T> WARPLAB_DEVICE T tex1Dfetch(cudaTextureObject_t texture, int i) {
  static_assert(sizeof(T) % 4 == 0 && sizeof(T) <= 16, "a texture holds one, two or four 32-bit channels");
  unsigned c[4];
  asm("tex.1d.v4.u32.s32 {%0, %1, %2, %3}, [%4, {%5}];" : "=r"(c[0]), "=r"(c[1]), "=r"(c[2]), "=r"(c[3]) : "l"(texture), "r"(i));
  T value;
  __builtin_memcpy(&value, c, sizeof(T));
  return value;
}
