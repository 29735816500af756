#include "media/rp-fades.h"

#include "media/rp-video-format.h"

double
rp_fades_get_share (const RpFades *self, double time)
{
  return (self->in > 0 ? CLAMP (time / self->in, 0, 1) : 1)
         * (self->out > 0 ? CLAMP ((self->end - time) / self->out, 0, 1) : 1);
}

void
rp_fades_apply_to_sound (const RpFades *self, double time, float *samples, gsize n_frames)
{
  for (gsize i = 0; self->in + self->out > 0 && i < n_frames; i++)
    {
      float share = (float) rp_fades_get_share (self, time + (double) i / RP_MIX_RATE);

      samples[2 * i] *= share;
      samples[2 * i + 1] *= share;
    }
}
