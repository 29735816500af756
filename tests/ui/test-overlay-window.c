#include "rp-test-window.h"

#include "app/settings/rp-settings.h"
#include "app/video/rp-layouts.h"
#include "ui/common/rp-dialogs.h"
#include "ui/video/rp-layout-editor.h"
#include "ui/video/rp-layout-stage.h"
#include "util/rp-file.h"

/* The editor of the overlay's layouts. */

#define HINT "Drag a part to move it"
#define QUESTION "The layout has not been saved"

static RpLayout
get_chosen (void)
{
  g_autoptr (GSettings) settings = rp_settings_dup ();

  return rp_layouts_get_chosen (settings);
}

static RpPlacement
get_placement (GtkWidget *editor, RpShape shape, RpPart part)
{
  return rp_layout_stage_get_layout (rp_test_widget (editor, "stage"))->placements[shape][part];
}

static graphene_rect_t
find_part (GtkWidget *editor, RpPart part)
{
  graphene_rect_t bounds;

  rp_test_wait_for (rp_layout_stage_get_bounds (rp_test_widget (editor, "stage"), part, &bounds)
                    && bounds.size.width > 0);
  return bounds;
}

static void
drag (GtkWidget *stage, double x, double y, double to_x, double to_y)
{
  rp_test_point (stage, x, y);
  rp_test_input ("mousedown 1");
  rp_test_point (stage, (x + to_x) / 2, (y + to_y) / 2);
  rp_test_point (stage, to_x, to_y);
  rp_test_input ("mouseup 1");
}

static GtkWidget *
open_editor (GtkWidget *window)
{
  GtkWidget *editor;

  rp_layout_editor_present (window, NULL, NAN, RP_SHAPE_WIDE);
  editor = rp_test_dialog (HINT);
  find_part (editor, RP_PART_KEYS);
  return editor;
}

static void
test_pointer (void)
{
  GtkWidget *window = rp_test_window_open (NULL);
  GtkWidget *editor = open_editor (window), *stage = rp_test_widget (editor, "stage");
  graphene_rect_t box = find_part (editor, RP_PART_COMBO),
                  title = find_part (editor, RP_PART_TITLE);
  const GdkRGBA green = { 0, 1, 0, 1 };
  GtkWidget *colour;
  RpLayout saved;

  /* Dropped nearly at the left margin, it snaps to it. */
  drag (stage, box.origin.x + 20, box.origin.y + 20, title.origin.x + 23,
        gtk_widget_get_height (stage) / 2.0 - 30);
  rp_test_wait_for (get_placement (editor, RP_SHAPE_WIDE, RP_PART_COMBO).column == 0
                    && get_placement (editor, RP_SHAPE_WIDE, RP_PART_COMBO).x == 36);
  g_assert_cmpint (get_placement (editor, RP_SHAPE_WIDE, RP_PART_COMBO).row, ==, 1);

  box = find_part (editor, RP_PART_COMBO);
  drag (stage, box.origin.x + box.size.width, box.origin.y + box.size.height,
        box.origin.x + 2 * box.size.width, box.origin.y + 2 * box.size.height);
  rp_test_wait_for (fabs (get_placement (editor, RP_SHAPE_WIDE, RP_PART_COMBO).size - 2) < 0.06);

  colour = adw_action_row_get_activatable_widget (rp_test_widget (editor, "accent_row"));
  g_object_set (colour, "rgba", &green, NULL);
  rp_test_click (rp_test_widget (editor, "save_button"));
  rp_test_wait_for (g_str_equal (get_chosen ().name, "My Studio"));

  g_assert_true (rp_layouts_find (&saved, "my studio", NULL));
  g_assert_cmpint (saved.placements[RP_SHAPE_WIDE][RP_PART_COMBO].x, ==, 36);
  g_assert_cmphex (saved.part_colours[RP_PART_COMBO][RP_INK_ACCENT], ==, 0x00ff00ff);
  g_assert_cmphex (saved.part_colours[RP_PART_KEYS][RP_INK_ACCENT], !=, 0x00ff00ff);
  rp_test_window_close (window);
}

/* Studio has the keys 36 from the bottom left, and then the meter. */
static void
test_keyboard (void)
{
  GtkWidget *window = rp_test_window_open (NULL), *editor = open_editor (window);
  RpLayout exported;

  rp_test_input ("key Page_Down Right Right shift+Up plus plus");
  rp_test_wait_for (get_placement (editor, RP_SHAPE_WIDE, RP_PART_KEYS).size == 1.1);
  g_assert_cmpint (get_placement (editor, RP_SHAPE_WIDE, RP_PART_KEYS).x, ==, 56);
  g_assert_cmpint (get_placement (editor, RP_SHAPE_WIDE, RP_PART_KEYS).y, ==, -37);
  g_assert_cmpint (get_placement (editor, RP_SHAPE_TALL, RP_PART_KEYS).x, ==, 0);

  rp_test_input ("key ctrl+z Page_Down Delete");
  rp_test_wait_for (!get_placement (editor, RP_SHAPE_WIDE, RP_PART_METER).is_shown);
  g_assert_cmpfloat (get_placement (editor, RP_SHAPE_WIDE, RP_PART_KEYS).size, ==, 1.05);

  rp_test_input ("key Page_Up");
  rp_test_wait_for (rp_test_widget (editor, "foot_keys") != NULL);
  gtk_editable_set_text (rp_test_widget (editor, "foot_keys"), "D, Pedal");
  rp_test_wait_for_text (editor, "“Pedal” is no key’s name");
  gtk_editable_set_text (rp_test_widget (editor, "foot_keys"), "D, K");

  gtk_widget_activate_action (editor, "layout.export", NULL);
  rp_test_save_as (rp_test_home ("shared.json"));
  rp_test_wait_for (rp_layout_load (&exported, rp_test_home ("shared.json"), NULL));
  g_assert_cmpint (exported.foot_keys[1], ==, 'K');

  gtk_window_close (GTK_WINDOW (editor));
  g_object_add_weak_pointer (G_OBJECT (editor), (gpointer *) &editor);
  rp_test_dialog (QUESTION);
  rp_test_input ("key Return");
  rp_test_wait_for (!rp_widget_awaits_dialog (editor));
  g_assert_true (gtk_widget_get_visible (editor));

  /* An open question does not keep its window alive. */
  gtk_window_close (GTK_WINDOW (editor));
  rp_test_dialog (QUESTION);
  gtk_window_destroy (GTK_WINDOW (editor));
  rp_test_wait_for (editor == NULL);
  g_assert_cmpstr (get_chosen ().name, ==, "Studio");
  rp_test_window_close (window);
}

/* The dialog's row picks a layout, and opens the editor in the video's shape. */
static void
test_render_dialog (void)
{
  g_autoptr (RpChart) chart = rp_test_compose_chart ("Tune", 20, rp_test_home ("in/a.adofai"));
  g_autofree char *broken = rp_folder_dup_path (RP_FOLDER_CONFIG, "layouts/Broken.json");
  GtkWidget *window, *dialog, *editor, *complaint;
  graphene_rect_t keys;

  rp_test_simulate (chart, (RpSimulatedPlayer){ .level_path = rp_test_home ("in/a.adofai") },
                    rp_test_home ("in/a.psprp"));
  rp_file_make_parent (broken, NULL);
  rp_test_write_text (broken, "{ \"reprise-layout\": 1, \"wide\": { \"cat\": {} } }");
  window = rp_test_window_open (rp_test_home ("in/a.psprp"));
  rp_test_wait_for (rp_test_widget (window, "RpRunPage") != NULL);
  gtk_widget_activate_action (rp_test_widget (window, "RpRunPage"), "run.render", NULL);
  dialog = rp_test_dialog ("Overlay Layout");

  adw_combo_row_set_selected (rp_test_widget (dialog, "layout_row"), 1);
  g_assert_cmpstr (get_chosen ().name, ==, "Neon");
  adw_combo_row_set_selected (rp_test_widget (dialog, "layout_row"), 5);
  complaint = rp_test_dialog ("“wide.cat” is unknown");
  rp_test_click_text (complaint, "Close");
  g_assert_cmpuint (adw_combo_row_get_selected (rp_test_widget (dialog, "layout_row")), ==, 1);

  gtk_editable_set_text (rp_test_widget (dialog, "size"), "1080x1920");
  gtk_widget_activate_action (rp_test_widget (dialog, "layout_row"), "layouts.edit", NULL);
  editor = rp_test_dialog (HINT);
  keys = find_part (editor, RP_PART_KEYS);
  rp_assert_near (keys.origin.x + keys.size.width / 2,
                  gtk_widget_get_width (rp_test_widget (editor, "stage")) / 2.0, 2);

  rp_test_input ("key Page_Down Up ctrl+s");
  rp_test_wait_for_text (dialog, "My Neon");
  g_assert_cmpstr (get_chosen ().name, ==, "My Neon");
  gtk_window_destroy (GTK_WINDOW (dialog));
  rp_test_window_close (window);
}

int
main (int argc, char **argv)
{
  rp_test_window_init (&argc, &argv);

  g_test_add_func ("/overlay-window/pointer", test_pointer);
  g_test_add_func ("/overlay-window/keyboard", test_keyboard);
  g_test_add_func ("/overlay-window/render-dialog", test_render_dialog);

  return g_test_run ();
}
