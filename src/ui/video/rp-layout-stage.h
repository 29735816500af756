#pragma once

#include <adwaita.h>

#include "render/overlay/rp-layout.h"
#include "render/scene/rp-scene.h"

/* A picture of a scene on which the user moves and sizes the overlay's parts, with the pointer or
 * the keyboard. It takes the proportions of its shape, within the room that it gets.
 *
 * It emits "picked" when the user chooses a part, and "edited" when they have changed the layout.
 * A drag counts as one change, at its end. */

#define RP_TYPE_LAYOUT_STAGE (rp_layout_stage_get_type ())
G_DECLARE_FINAL_TYPE (RpLayoutStage, rp_layout_stage, RP, LAYOUT_STAGE, GtkWidget)

#define RP_NO_PART RP_N_PARTS

void rp_layout_stage_set_scene (RpLayoutStage *self, RpScene *scene);
void rp_layout_stage_set_time (RpLayoutStage *self, double time);
void rp_layout_stage_show (RpLayoutStage *self, const RpLayout *layout, RpShape shape, RpPart part);

const RpLayout *rp_layout_stage_get_layout (RpLayoutStage *self);
RpPart rp_layout_stage_get_part (RpLayoutStage *self);
/* Where a part is in the widget. FALSE while it is not drawn. */
gboolean rp_layout_stage_get_bounds (RpLayoutStage *self, RpPart part, graphene_rect_t *bounds);
