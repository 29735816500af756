#pragma once

#include <glib.h>

/* From 0 up to 1. It looks random, but the same two numbers always give the same. */
static inline double
rp_noise (guint64 seed, guint64 index)
{
  guint64 bits = (seed + 1) * 0x9e3779b97f4a7c15 + index * 0xd1b54a32d192ed03;

  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return (double) (bits >> 32) / 0x1p32;
}
