#include "ui/common/rp-terms.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *name;
  const char *label; /* NULL if it is never a caption */
  const char *explanation;
} Term;

static const Term terms[] = {
  { "x-accuracy", N_ ("X-accuracy"),
    /* xgettext:no-c-format */
    N_ ("X-accuracy is the game’s strict score. It is 100% only if every hit is a Perfect.") },
  { "accuracy", N_ ("Accuracy"),
    N_ ("Accuracy is the game’s classic score. Each Perfect adds a small bonus, so it can pass "
        "100%.") },
  { "unstable-rate", N_ ("Unstable rate"),
    N_ ("The unstable rate (UR) shows how uneven your timing is: lower is steadier. At 150, about "
        "two hits in three land within 15 ms of your average.") },
  { "deviation", N_ ("Deviation (σ)"),
    N_ ("The deviation (σ) shows how widely your hits scatter. About two in three land this close "
        "to your average.") },
  { "median", N_ ("Median"),
    N_ ("The median is your typical hit: half come earlier and half later. Plus is late. A few "
        "bad hits do not move it.") },
  { "mean", N_ ("Mean"), N_ ("The mean is the average error of your hits. Plus is late.") },
  { "error", N_ ("Error"),
    N_ ("The error is how far a press was from the beat. Plus is late, and minus is early.") },
  { "angle", N_ ("Angle"),
    N_ ("The angle is how far the planet was from the tile when you pressed. Plus is past it.") },
  { "judgement", N_ ("Judgement"), N_ ("The judgement is the game’s verdict on a press.") },
  { "progress", N_ ("Progress"),
    N_ ("Progress is how much of the level a run got through. A clear goes from the first tile to "
        "the last.") },
  { "tile", N_ ("Tile"),
    N_ ("A hit’s tile is the one that the planet leaves. Tiles count from 0, as in the game’s "
        "editor.") },
  { "time", N_ ("Time"), N_ ("Song position, in the chart’s own time") },
  { "key", N_ ("Key"),
    N_ ("A replay does not say which key made a hit, so Reprise takes the press at that moment.") },
  { "drift", N_ ("Drift"),
    N_ ("Drift is a stretch where you keep pressing early, or keep pressing late.") },
  { "offset", N_ ("Offset"),
    N_ ("Your offset is how early or late you press all the time. The game’s input offset can "
        "make up for it.") },
  { "chatter", N_ ("Chatter"),
    N_ ("Chatter is a second press of a key within 30 ms. It often means a worn switch.") },
  { "attempts", N_ ("Attempts"),
    N_ ("Runs at this speed and in this mode, without edited, autoplay and duplicate ones") },
  { "clears", N_ ("Clears"), N_ ("From the first tile to the last") },
  { "clear-chance", N_ ("Chance of a Clear"),
    N_ ("How likely your next attempt is to clear the level. It joins how you have lately done in "
        "each part, so runs from a checkpoint count too.") },
  { "likely-range", NULL,
    N_ ("Luck plays a part. Your true chance lies in this range 19 times in 20, and more attempts "
        "narrow it.") },
  { "passage", NULL,
    N_ (
      "A passage is a stretch of tiles where you die far more often than on the tiles around it.") },
  { "death-chance", NULL,
    N_ ("Your chance of dying here, once you get this far. In no-fail mode, a miss or an overload "
        "counts as a death.") },
  { "passage-trend", NULL,
    N_ ("Each bar is a day: the fuller it is, the more of that day’s attempts died here. The words "
        "compare the first half of your attempts with the second.") },
  { "mistake", NULL, N_ ("A mistake is any press that was not a Perfect.") },
  { "practice-day", NULL,
    N_ ("A day’s attempts and time include every speed and mode. A new best got further than any "
        "attempt before, or as far with more X-accuracy.") },
  { "key-timing", NULL,
    N_ ("Bias is how late this key comes on average, and spread is how widely its hits scatter.") },
  { "bpm", N_ ("BPM"), N_ ("BPM is how fast the planets turn, in beats per minute, as played.") },
};

static const Term *
find (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (terms); i++)
    if (g_str_equal (terms[i].name, name))
      return &terms[i];

  g_return_val_if_reached (terms);
}

const char *
rp_term_get_label (const char *term)
{
  return _ (find (term)->label);
}

const char *
rp_term_explain (const char *term)
{
  return _ (find (term)->explanation);
}

const char *
rp_judgement_explain (RpJudgement judgement)
{
  switch (judgement)
    {
    case RP_JUDGEMENT_X_PERFECT:
      return _ ("Dead on the beat.");
    case RP_JUDGEMENT_PERFECT_MINUS:
    case RP_JUDGEMENT_PERFECT:
    case RP_JUDGEMENT_PERFECT_PLUS:
      return _ ("Close enough to the beat to cost nothing.");
    case RP_JUDGEMENT_EARLY_PERFECT:
    case RP_JUDGEMENT_LATE_PERFECT:
      return _ ("A little off the beat. It costs some X-accuracy.");
    case RP_JUDGEMENT_VERY_EARLY:
    case RP_JUDGEMENT_VERY_LATE:
      return _ ("Far off the beat, but it still counts as a hit.");
    case RP_JUDGEMENT_TOO_EARLY:
    case RP_JUDGEMENT_TOO_LATE:
      return _ ("So far off the beat that the planet did not move on.");
    case RP_JUDGEMENT_MULTIPRESS:
    case RP_JUDGEMENT_OVER_PRESS:
      return _ ("More keys were pressed than the game allows.");
    case RP_JUDGEMENT_FAIL_MISS:
    case RP_JUDGEMENT_FAILED_FLOOR:
      return _ ("A tile that was not hit in time.");
    case RP_JUDGEMENT_FAIL_OVERLOAD:
      return _ ("Too many presses came too early within a short time.");
    case RP_JUDGEMENT_AUTO:
    case RP_JUDGEMENT_MIDSPIN:
      return _ ("A tile that the game passes by itself.");
    case RP_JUDGEMENT_UNKNOWN:
    default:
      return NULL;
    }
}
