#pragma once

#include <glib.h>

/* The compression around a payload. Each value is the first byte that announces it. */
typedef enum
{
  RP_WRAPPER_RAW = 0,
  RP_WRAPPER_GZIP = 1,
  RP_WRAPPER_BROTLI = 2,
  RP_WRAPPER_BARE_GZIP = 0x1f,
} RpWrapper;

GBytes *rp_wrapper_unwrap (GBytes *wrapped, RpWrapper *wrapper, GError **error);

/* As in the mod, Brotli gives way to raw for a payload that is tiny or does not shrink. */
GBytes *rp_wrapper_wrap (GBytes *payload, RpWrapper wrapper, GError **error);
