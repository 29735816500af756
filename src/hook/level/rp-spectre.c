#include "hook/level/rp-spectre.h"

#include "hook/mono/rp-access.h"

#define SOURCE "Reprise"

static void (*on_found) (void);

void
rp_spectre_set_callback (void (*found) (void))
{
  on_found = found;
}

bool
rp_spectre_is_loaded (void)
{
  return rp_access_has_assembly (RP_IN_SPECTRE);
}

void
rp_spectre_look (void)
{
  if (rp_spectre_is_loaded ())
    return;

  rp_access_resolve ();
  if (rp_spectre_is_loaded ())
    on_found ();
}

bool
rp_spectre_is_playing (void)
{
  return rp_member_get (RP_M_SPECTRE_PLAYING, NULL) != 0;
}

void
rp_spectre_block (bool blocked)
{
  if (rp_spectre_is_loaded ())
    rp_member_call (blocked ? RP_M_SPECTRE_BLOCK : RP_M_SPECTRE_ALLOW, NULL,
                    (void *[]){ rp_string_new (SOURCE), rp_string_new (SOURCE) });
}

void
rp_spectre_end_recording (void)
{
  rp_member_call (RP_M_SPECTRE_STOP, NULL, NULL);
}
