#pragma once

#include "media/convert/rp-carrier-private.h"
#include "media/cut/rp-splice-plan-private.h"

/* The carrier of a montage's picture, which follows an RpSplicePlan. It is opened on the model's
 * source. It then enters each piece in turn, and takes every packet that the survey read. */
extern const RpCarrierClass rp_splicer_class;

/* Its `setup`. */
typedef struct
{
  const RpSplicePlan *plan;
  const RpMontage *montage;
} RpSplicerSetup;

/* Whether it has had all that it needs of the piece. */
gboolean rp_splicer_is_sated (const RpCarrier *carrier);
