#include "model/replay/rp-sha256-lanes.h"

/* Intel's multi-buffer library takes one job for each HMAC, and its bookkeeping then costs more
 * than its lanes save. */

/* The fractions of the cube roots of the first primes, as FIPS 180-4 defines them. */
const guint32 rp_sha256_round_constants[64] = {
  0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
  0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
  0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
  0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
  0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
  0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
  0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
  0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
};

#ifdef __x86_64__

#include <cpuid.h>
#include <immintrin.h>

#define KERNEL iterate_avx512
#define N_LANES 16
#define ATTRIBUTES __attribute__ ((target ("avx512f")))
#include "model/replay/rp-sha256-vectors.inc"

#define KERNEL iterate_avx2
#define N_LANES 8
#define ATTRIBUTES __attribute__ ((target ("avx2")))
#include "model/replay/rp-sha256-vectors.inc"

/* The SHA instructions do two rounds of one lane, and each waits for the one before. Lanes that
 * take turns fill those waits, which beats eight lanes of AVX2. */
#define SHA_LANES 4
#define WITH_SHA __attribute__ ((target ("sha,sse4.1")))

typedef struct
{
  __m128i w[4];
  __m128i abef, cdgh; /* the state, as the instructions want it */
} ShaLane;

WITH_SHA static inline void
do_four_rounds (ShaLane *lane, guint r)
{
  __m128i *w = lane->w, message;

  if (r >= 4)
    w[r % 4] =
      _mm_sha256msg2_epu32 (_mm_add_epi32 (_mm_sha256msg1_epu32 (w[r % 4], w[(r + 1) % 4]),
                                           _mm_alignr_epi8 (w[(r + 3) % 4], w[(r + 2) % 4], 4)),
                            w[(r + 3) % 4]);

  message =
    _mm_add_epi32 (w[r % 4], _mm_loadu_si128 ((const __m128i *) rp_sha256_round_constants + r));
  lane->cdgh = _mm_sha256rnds2_epu32 (lane->cdgh, lane->abef, message);
  lane->abef = _mm_sha256rnds2_epu32 (lane->abef, lane->cdgh, _mm_shuffle_epi32 (message, 0x0e));
}

WITH_SHA static void
iterate_sha (RpLanes *lanes, guint steps)
{
  typedef guint32 Words __attribute__ ((vector_size (16)));
  Words start[2][2], digest[SHA_LANES][2], sum[SHA_LANES][2] = { 0 };

  for (guint side = 0; side < 2; side++)
    {
      const guint32 *s = lanes->start[side];

      start[side][0] = (Words){ s[5], s[4], s[1], s[0] };
      start[side][1] = (Words){ s[7], s[6], s[3], s[2] };
    }
  for (guint l = 0; l < SHA_LANES; l++)
    for (guint i = 0; i < RP_SHA256_WORDS; i++)
      digest[l][i / 4][i % 4] = lanes->digest[i][l];

  for (guint pass = 0; pass < 2 * steps; pass++)
    {
      __m128i abef = (__m128i) start[pass % 2][0], cdgh = (__m128i) start[pass % 2][1];
      ShaLane sha[SHA_LANES];

#pragma GCC unroll 4
      for (guint l = 0; l < SHA_LANES; l++)
        sha[l] = (ShaLane){ { (__m128i) digest[l][0], (__m128i) digest[l][1],
                              _mm_set_epi32 (0, 0, 0, G_MININT32), _mm_set_epi32 (768, 0, 0, 0) },
                            abef,
                            cdgh };

#pragma GCC unroll 16
      for (guint r = 0; r < 16; r++)
        {
#pragma GCC unroll 4
          for (guint l = 0; l < SHA_LANES; l++)
            do_four_rounds (&sha[l], r);
        }

#pragma GCC unroll 4
      for (guint l = 0; l < SHA_LANES; l++)
        {
          __m128i high = _mm_add_epi32 (sha[l].abef, abef), low = _mm_add_epi32 (sha[l].cdgh, cdgh);

          digest[l][0] = (Words) _mm_shuffle_epi32 (_mm_unpackhi_epi64 (low, high), 0x1b);
          digest[l][1] = (Words) _mm_shuffle_epi32 (_mm_unpacklo_epi64 (low, high), 0x1b);
          if (pass % 2 == 1)
            {
              sum[l][0] ^= digest[l][0];
              sum[l][1] ^= digest[l][1];
            }
        }
    }

  for (guint l = 0; l < SHA_LANES; l++)
    for (guint i = 0; i < RP_SHA256_WORDS; i++)
      {
        lanes->digest[i][l] = digest[l][i / 4][i % 4];
        lanes->sum[i][l] ^= sum[l][i / 4][i % 4];
      }
}

/* Clang's __builtin_cpu_supports() learnt of these only in version 19. */
static gboolean
has_sha_instructions (void)
{
  guint a, b, c, d;

  return __get_cpuid_count (7, 0, &a, &b, &c, &d) && (b & bit_SHA) != 0;
}

const RpLaneKernel *
rp_lane_kernel_get (guint rank)
{
  static RpLaneKernel kernels[3];
  static guint n_kernels;
  static gsize is_listed;

  if (g_once_init_enter (&is_listed))
    {
      /* The variable lets the benchmarks show a processor without it. */
      if (__builtin_cpu_supports ("avx512f") && g_getenv ("RP_WITHOUT_AVX512") == NULL)
        kernels[n_kernels++] = (RpLaneKernel){ "AVX-512", 16, iterate_avx512 };
      if (has_sha_instructions ())
        kernels[n_kernels++] = (RpLaneKernel){ "SHA instructions", SHA_LANES, iterate_sha };
      if (__builtin_cpu_supports ("avx2"))
        kernels[n_kernels++] = (RpLaneKernel){ "AVX2", 8, iterate_avx2 };
      g_once_init_leave (&is_listed, TRUE);
    }

  return rank < n_kernels ? &kernels[rank] : NULL;
}

#else

/* Other processors' vectors have four lanes, which lose to nettle with SHA instructions. */
const RpLaneKernel *
rp_lane_kernel_get (guint rank)
{
  return NULL;
}

#endif
