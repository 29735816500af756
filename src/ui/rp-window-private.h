#pragma once

#include "app/game/rp-game-session.h"
#include "app/library/rp-run-follower.h"
#include "ui/common/rp-dialogs.h"
#include "ui/library/rp-library-page.h"
#include "ui/rp-window.h"
#include "ui/run/rp-run-page.h"
#include "ui/video/rp-queue-page.h"

struct _RpWindow
{
  AdwApplicationWindow parent_instance;

  AdwToastOverlay *toasts;
  GtkStack *pages;
  AdwStatusPage *failure;
  GtkWidget *restore_button;
  AdwToast *damage_toast; /* these four are weak */
  AdwToast *saved_toast;
  AdwToast *fault_toast;
  AdwToast *practice_toast;
  RpQueuePage *queue_page;

  RpLibraryService
    *library; /* a stand-in if the library could not be opened; NULL while it is restored */
  gboolean is_restoring;
  RpGameSession *game_session;
  RpGame *game; /* the session's */
  RpQueue *queue;
  GHashTable *shown_problems; /* with recording */
  RpPractice *practice;       /* the passage that the user is asked to save */
  gboolean has_told_of_intro;
  RpLibraryPage *library_page;
  RpRunPage *run_page;           /* NULL unless a run is open */
  RpRunPage *blank_page;         /* for the run that is loading; may be NULL */
  GtkWidget *over_page;          /* a trace or a chart, which may cover that run */
  GtkWidget *under_page;         /* the chart that the run was opened from */
  RpEditor *editor;              /* that page's */
  RpRunFollower *follower;       /* of that run's files, through all its edits */
  RpFileChosen after_discarding; /* what the user is being asked about, with its path */
  char *pending_path;
  GSList *removed_pages; /* not yet freed */
  guint freeing_source;
  GCancellable *loading;
  GCancellable *transfer;
  GSettings *settings;
  guint save_source;
  gboolean has_complained; /* that the settings cannot be saved */
};

/* With unsaved edits, asks first, and has `again` called with `path` if they are given up. */
gboolean rp_window_may_leave (RpWindow *self, RpFileChosen again, const char *path);

/* Each is an RpFileChosen, and asks before unsaved edits are lost. */
void rp_window_add_source (GtkWidget *widget, const char *path);
void rp_window_open_replay (GtkWidget *widget, const char *path);
void rp_window_link_chart (GtkWidget *widget, const char *path);

/* Also one, for repeating an action: it takes the action's name in place of a path. */
void rp_window_activate_again (GtkWidget *widget, const char *action);

/* Shows a toast that stays until it is dismissed. */
AdwToast *rp_window_alert (RpWindow *self, const char *title, const char *button,
                           const char *action);

gboolean rp_window_show_library (RpWindow *self, RpLibraryKind kind);
void rp_window_close_library (RpWindow *self);

void rp_window_remove_page (RpWindow *self, gpointer *page);
void rp_window_free_removed_pages (RpWindow *self);
void rp_window_close_run (RpWindow *self);
void rp_window_go_back (RpWindow *self);

/* "win.clip" takes the path of a replay or a chart, and the floors as rp_clip_add() does. */
void rp_window_install_clip_action (GtkWidgetClass *widget_class);
/* Shows how far the game is with opening a passage. */
void rp_window_follow_practice (RpWindow *self);
/* Says why the game cannot open it, and offers what else can be done. */
void rp_window_explain_practice (RpWindow *self, RpPractice *practice, const GError *error);

void rp_window_install_file_actions (GtkWidgetClass *widget_class);
void rp_window_install_library_actions (GtkWidgetClass *widget_class);
void rp_window_install_page_actions (GtkWidgetClass *widget_class);
void rp_window_install_practice_actions (GtkWidgetClass *widget_class);
void rp_window_watch_game (RpWindow *self);
void rp_window_keep_settings (RpWindow *self);
