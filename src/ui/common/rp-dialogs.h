#pragma once

#include <adwaita.h>

/* The dialogs that GTK and libadwaita replaced after Debian 12, picked by version. Callbacks get
 * the widget that asked, and only if the user went ahead and that widget is still in a window. */

typedef enum
{
  RP_CHOOSE_FILE,
  RP_CHOOSE_REPLAY, /* a file, with the suffixes of all replay formats added to the filter */
  RP_CHOOSE_FOLDER,
  RP_CHOOSE_SAVE,
} RpChooseMode;

typedef struct
{
  RpChooseMode mode;
  const char *title;
  const char *filter_name; /* may be NULL */
  const char *suffixes[8];
  const char *suggested_name; /* a name, or a whole path to start at; may be NULL */
} RpFileRequest;

typedef struct
{
  const char *heading;
  const char *body;   /* plain text; may be NULL */
  GtkWidget *extra;   /* may be NULL */
  const char *action; /* the label of the button that goes ahead */
  gboolean destructive;
  const char *detour;        /* the label of a third button, or NULL */
  const char *detour_action; /* the name of the asker's action that it activates */
} RpQuestion;

typedef void (*RpFileChosen) (GtkWidget *asker, const char *path);
typedef void (*RpConfirmed) (GtkWidget *asker, GtkWidget *extra);

void rp_choose_file (GtkWidget *asker, const RpFileRequest *request, RpFileChosen chosen);
void rp_choose_folder (GtkWidget *asker, const char *title, RpFileChosen chosen);
void rp_choose_destination (GtkWidget *asker, const char *title, const char *suggested_name,
                            RpFileChosen chosen);
void rp_ask (GtkWidget *asker, const RpQuestion *question, RpConfirmed confirmed);
void rp_show_error (GtkWidget *asker, const char *heading, const char *message);
void rp_show_about (GtkWidget *asker);
/* Presents a large new dialog in a later turn of the main loop. Making it and laying it out
 * together would block the window. */
void rp_present_soon (gpointer window);

/* Returns a new reference to the page at `position`, or NULL after the last. */
typedef AdwPreferencesPage *(*RpPageMaker) (guint position, gpointer object);
/* Makes one page in each turn of the main loop, and then shows them. Keeps `object` until then. */
void rp_show_preferences (GtkWidget *asker, RpPageMaker make_page, gpointer object);
void rp_show_in_folder (GtkWidget *asker, const char *path);

/* A button that asks for a colour with opacity, which is its property "rgba". */
GtkWidget *rp_colour_button_new (const char *title);

/* Whether the widget, or one inside it, would miss an answer if it were removed now. */
gboolean rp_widget_awaits_dialog (GtkWidget *widget);
