#pragma once

#include "ui/edit/rp-editor.h"

G_BEGIN_DECLS

/* The controls for each edit. It lies inside the RpEditor that applies them. */

#define RP_TYPE_EDIT_FORM (rp_edit_form_get_type ())
G_DECLARE_FINAL_TYPE (RpEditForm, rp_edit_form, RP, EDIT_FORM, AdwBin)

void rp_edit_form_show_revision (RpEditForm *self, const RpRevision *revision);
void rp_edit_form_set_playhead (RpEditForm *self, RpPlayhead *playhead);

G_END_DECLS
