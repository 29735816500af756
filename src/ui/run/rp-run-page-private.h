#pragma once

#include "app/video/rp-watch.h"
#include "ui/common/rp-tag-popover.h"
#include "ui/player/rp-timeline.h"
#include "ui/player/rp-transport.h"
#include "ui/run/rp-comparison-panel.h"
#include "ui/run/rp-hit-table.h"
#include "ui/run/rp-notes-panel.h"
#include "ui/run/rp-passage-bar.h"
#include "ui/run/rp-run-page.h"
#include "ui/run/rp-summary-panel.h"

struct _RpRunPage
{
  AdwBin parent_instance;

  GtkWidget *header;
  AdwWindowTitle *title;
  GtkWidget *attempt_buttons;
  GtkMenuButton *menu_button;
  GMenuModel *chart_menu;
  GtkWidget *game_button;
  GtkButton *favourite_button;
  GtkMenuButton *tag_button;
  RpTagPopover *tag_popover;
  GtkLabel *file_notice;
  GtkWidget *reload_button;
  GtkLabel *banner_text;
  GtkWidget *locate_button;
  GtkLabel *tags;
  GtkMenuButton *view_button;
  GtkWidget *main_switcher;
  GtkStack *main_stack;
  RpPreview *preview;
  RpTransport *transport;
  AdwBin *editor_slot;
  GtkWidget *source_button;
  GtkToggleButton *select_button;
  RpHitTable *hit_table;
  AdwBin *hits_tab; /* one of these two holds that table */
  AdwBin *hits_column;
  RpNotesPanel *notes_panel;
  GtkWidget *side_box;
  GtkWidget *side_switcher;
  GtkStack *side;
  RpComparisonPanel *comparison_panel;
  RpSummaryPanel *summary_panel;
  RpPassageBar *passage_bar;
  GtkBox *main_toolbar;
  GtkWidget *previous_mistake;
  GtkWidget *next_mistake;
  GtkWidget *bookmark_button;
  GtkLabel *hit_judgement;
  GtkLabel *hit_details;
  RpTimeline *timeline;
  GtkPaned *panes;
  GtkToggleButton *enlarge_button;

  RpLibraryService *library;
  RpGame *game;
  RpQueue *queue;
  RpOpenedRun *opened;
  RpPlayhead *playhead;
  GCancellable *reading;
  gboolean is_favourite;
  GCancellable *finding;
  RpNeighbours *neighbours; /* NULL until they are found */
  int split;                /* the panes' position, and its limit, when last seen */
  int split_limit;
  double chosen_share;    /* of the upper pane; 0 until the user drags the handle */
  RpExportOptions export; /* while its file is being chosen */
};

void rp_run_page_show_heading (RpRunPage *self);

/* rp-run-page-attempts.c */
void rp_run_page_install_attempt_actions (GtkWidgetClass *widget_class);
void rp_run_page_follow_attempts (RpRunPage *self);

/* rp-run-page-files.c */
void rp_run_page_install_file_actions (GtkWidgetClass *widget_class);
void rp_run_page_enable_actions (RpRunPage *self);

/* rp-run-page-game.c */
void rp_run_page_install_game_actions (GtkWidgetClass *widget_class);
void rp_run_page_follow_game (RpRunPage *self);

/* rp-run-page-keys.c */
void rp_run_page_install_keys (GtkWidgetClass *widget_class);
void rp_run_page_attach_keys (RpRunPage *self);

/* rp-run-page-layout.c */
void rp_run_page_install_layout (GtkWidgetClass *widget_class);
void rp_run_page_take_layout (RpRunPage *self, RpRunPage *previous);
