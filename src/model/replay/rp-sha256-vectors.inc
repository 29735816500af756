/* Defines the kernel KERNEL for N_LANES lanes, with the function attributes ATTRIBUTES. A vector's
 * width is part of its type, so this is included once for each width. */

#define ROTATE(x, n) ((x) >> (n) | (x) << (32 - (n)))

ATTRIBUTES static void
KERNEL (RpLanes *lanes, guint steps)
{
  typedef guint32 Vector __attribute__ ((vector_size (4 * N_LANES), aligned (4), may_alias));

  for (guint pass = 0; pass < 2 * steps; pass++)
    {
      const guint32 *start = lanes->start[pass % 2];
      Vector w[16], s[RP_SHA256_WORDS];

      /* The message is a digest and its padding: a set bit, and a length of 768 bits. */
#pragma GCC unroll 8
      for (guint i = 0; i < RP_SHA256_WORDS; i++)
        {
          s[i] = (Vector){ 0 } + start[i];
          w[i] = *(Vector *) lanes->digest[i];
          w[8 + i] = (Vector){ 0 } + (i == 0 ? 0x80000000 : i == 7 ? 768 : 0);
        }

      /* The names move through the state, so that the values need not. */
#pragma GCC unroll 64
      for (guint r = 0; r < 64; r++)
        {
          Vector a = s[(0 - r) % 8], b = s[(1 - r) % 8], c = s[(2 - r) % 8];
          Vector e = s[(4 - r) % 8], f = s[(5 - r) % 8], g = s[(6 - r) % 8];
          Vector x = w[(r + 1) % 16], y = w[(r + 14) % 16], t;

          if (r >= 16)
            w[r % 16] += (ROTATE (x, 7) ^ ROTATE (x, 18) ^ x >> 3) + w[(r + 9) % 16]
                         + (ROTATE (y, 17) ^ ROTATE (y, 19) ^ y >> 10);

          t = s[(7 - r) % 8] + rp_sha256_round_constants[r] + w[r % 16] + (g ^ (e & (f ^ g)))
              + (ROTATE (e, 6) ^ ROTATE (e, 11) ^ ROTATE (e, 25));
          s[(3 - r) % 8] += t;
          s[(7 - r) % 8] =
            t + (ROTATE (a, 2) ^ ROTATE (a, 13) ^ ROTATE (a, 22)) + (b ^ ((a ^ b) & (b ^ c)));
        }

#pragma GCC unroll 8
      for (guint i = 0; i < RP_SHA256_WORDS; i++)
        {
          *(Vector *) lanes->digest[i] = s[i] + start[i];
          if (pass % 2 == 1)
            *(Vector *) lanes->sum[i] ^= s[i] + start[i];
        }
    }
}

#undef ROTATE
#undef KERNEL
#undef N_LANES
#undef ATTRIBUTES
