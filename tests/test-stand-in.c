#include "rp-test-game.h"

/* The stand-in by itself, so that what the hook's tests rely on is known to be there. */

static RpStandIn *
start (void)
{
  rp_stand_in_set_up (rp_test_home ("game"), "r149");
  return rp_stand_in_start (rp_test_home ("game"));
}

static void
test_judges_by_itself (void)
{
  g_autoptr (RpStandIn) game = start ();

  /* At 120 BPM the windows end at 83, 125 and 167 ms. */
  rp_stand_in_say (game, "robot true;async true;errors 80 -90 130 0 -175;play %s",
                   rp_test_data ("course.adofai"));
  rp_stand_in_expect (game, "hit 0 Perfect");
  rp_stand_in_expect (game, "hit 1 EarlyPerfect");
  rp_stand_in_expect (game, "hit 2 VeryLate");
  rp_stand_in_expect (game, "hit 4 TooEarly");
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/stand-in/judges-by-itself", test_judges_by_itself);

  return g_test_run ();
}
