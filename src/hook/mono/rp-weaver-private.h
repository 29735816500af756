#pragma once

#include "hook/mono/rp-weaver.h"
#include "shared/cil/rp-assembly-private.h"

/* A method's code and exception clauses, as stored. */
typedef struct
{
  uint32_t max_stack;
  uint32_t locals; /* a row of StandAloneSig */
  RpByteSpan code;
  RpByteSpan clauses;
  bool fat_clauses;
} RpBody;

typedef struct
{
  const RpWeaveTarget *target;
  const RpSignature *signature;
  uint32_t gate;   /* its row */
  uint32_t locals; /* the row with the result added */
  uint32_t result; /* which local that is */
} RpGateSite;

bool rp_body_parse (RpByteSpan bytes, RpBody *body);
bool rp_body_weave (const RpBody *body, const RpGateSite *site, RpBuffer *out);
