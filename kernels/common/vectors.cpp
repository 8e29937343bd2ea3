#include "common/vectors.h"

#include "api.h"
#include "common/compiler.h"

bool unshuffle::has_vectors() {
#if defined(UNSHUFFLE_NEON)
  return true;
#elif !defined(UNSHUFFLE_AVX2)
  return false;
#elif defined(__GNUC__) || defined(__clang__)
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#else
  // The bits are those of CPUID and XCR0 in Intel's manual.
  constexpr int kOsxsave = 1 << 27, kAvx2AndBmi2 = 1 << 5 | 1 << 8, kSavesYmm = 0b110;
  int highest[4], basic[4], extended[4];  // EAX, EBX, ECX and EDX
  __cpuid(highest, 0);
  __cpuid(basic, 1);
  if (highest[0] < 7 || !(basic[2] & kOsxsave)) return false;
  __cpuidex(extended, 7, 0);
  return (_xgetbv(0) & kSavesYmm) == kSavesYmm && (extended[1] & kAvx2AndBmi2) == kAvx2AndBmi2;
#endif
}

int32_t unshuffle_has_vectors(void) { return unshuffle::has_vectors(); }
