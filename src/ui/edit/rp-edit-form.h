#pragma once

#include <adwaita.h>

#include "model/edit/rp-edit.h"
#include "ui/player/rp-playhead.h"

/* The controls for each edit. The signal "edit" (const RpEdit *) asks for one to be made. */

#define RP_TYPE_EDIT_FORM (rp_edit_form_get_type ())
G_DECLARE_FINAL_TYPE (RpEditForm, rp_edit_form, RP, EDIT_FORM, AdwBin)

/* The revision must outlive the form. */
void rp_edit_form_show_revision (RpEditForm *self, const RpRevision *revision);
void rp_edit_form_set_playhead (RpEditForm *self, RpPlayhead *playhead);
