/* The game's assemblies, and what the hook sends and spools. */

#include "rp-fuzz.h"

#include "game/link/rp-game-folder.h"
#include "game/link/rp-game-link.h"
#include "game/playback/rp-playback-result.h"
#include "game/recording/rp-recording.h"
#include "hook/mono/rp-weaver.h"
#include "util/rp-byte-writer.h"
#include "util/rp-file.h"

#define N_FLOORS 4

static RpGameLink *game_link;
static RpLinkFile secrets;

static void
start_weaver (void)
{
  rp_fuzz_add_seed (rp_fuzz_read (RP_STAND_IN_DIR "/assemblies/r150/Assembly-CSharp.dll"));
  rp_fuzz_add_seed (rp_fuzz_read (RP_STAND_IN_DIR "/assemblies/SpectreReplay.dll"));
}

static void
run_weaver (GBytes *input)
{
  static const volatile uint8_t armed;
  RpAssembly *assembly =
    rp_assembly_open (g_bytes_get_data (input, NULL), g_bytes_get_size (input));
  g_autofree RpWeaveTarget *targets = NULL;
  RP_AUTO_BUFFER image = { 0 };
  uint32_t type, n_methods;
  int32_t value;

  if (assembly == NULL)
    return;

  type = rp_assembly_find_type (assembly, "scrPlayer");
  rp_assembly_find_method (assembly, type, "Hit", "#b(gb)", 0);
  rp_assembly_get_base (assembly, type);
  rp_assembly_read_constant (assembly,
                             rp_assembly_find_field (assembly,
                                                     rp_assembly_find_type (assembly, "Releases"),
                                                     "releaseNumber"),
                             &value);

  n_methods = rp_assembly_count_methods (assembly);
  targets = g_new (RpWeaveTarget, n_methods);
  for (guint i = 0; i < n_methods; i++)
    targets[i] = (RpWeaveTarget){ i + 1, (int32_t) i, &armed, false };

  rp_weave (assembly, targets, n_methods, &image);
  rp_assembly_close (assembly);
}

static void
put_frame (GString *out, RpMessageType type, gconstpointer payload, gsize size)
{
  rp_byte_writer_append (out, &(RpMessage){ type, size }, sizeof (RpMessage));
  rp_byte_writer_append (out, payload, size);
}

#define PUT(out, type, ...) put_frame (out, type, &(__VA_ARGS__), sizeof (__VA_ARGS__))

static GString *
start_with_level (void)
{
  GString *out = g_string_new (NULL);
  struct
  {
    RpLevelInfo info;
    RpGameFloor floors[N_FLOORS];
    float angles[N_FLOORS];
  } level = { .info = { .bpm = 120,
                        .speed_trial = 1,
                        .editor_speed = 1,
                        .build = 150,
                        .pitch = 100,
                        .n_floors = N_FLOORS,
                        .n_angles = N_FLOORS,
                        .judge_mode = "Normal",
                        .song = "<b>Cut</b> \xf0",
                        .path = "/a.adofai" } };

  for (guint i = 0; i < N_FLOORS; i++)
    level.floors[i] = (RpGameFloor){ i / 2.0, G_PI_2, 1, 1, .hold_length = -1, .planets = 2 };
  PUT (out, RP_MESSAGE_LEVEL, level);
  return out;
}

static void
frame_cb (RpGameLink *link, guint type, GBytes *payload)
{
  RpGameLevel *level = type == RP_MESSAGE_LEVEL ? rp_game_level_parse (payload, NULL) : NULL;
  GError *error = type == RP_MESSAGE_ENDED
                    ? rp_playback_result_explain (g_bytes_get_data (payload, NULL), "")
                    : NULL;

  g_clear_pointer (&level, rp_game_level_free);
  g_clear_error (&error);
}

static void
start_link (void)
{
  g_autofree char *path = rp_game_folder_dup_hook_path (rp_fuzz_path ("game"), RP_LINK_FILE);
  GString *sent = start_with_level (), *spooled = start_with_level ();
  g_autoptr (GBytes) file = NULL;

  PUT (sent, RP_MESSAGE_STATUS, (RpHookStatus){ .build = 150, .features = 1 });
  PUT (sent, RP_MESSAGE_PROGRESS, (RpProgress){ 1 });
  PUT (sent, RP_MESSAGE_ENDED,
       (RpPlaybackResult){ .cause = RP_END_CAUSE_UNSUPPORTED, .member = "a.b" });
  rp_fuzz_add_seed (g_string_free_to_bytes (sent));

  PUT (spooled, RP_MESSAGE_CLOCK, (RpClockMark){ 1, 0 });
  for (int i = 0; i < N_FLOORS - 1; i++)
    {
      PUT (spooled, RP_MESSAGE_KEY, (RpGameKey){ (i + 1) / 2.0, 'J', TRUE, FALSE });
      PUT (spooled, RP_MESSAGE_HIT, (RpGameHit){ G_PI_2 + 0.1, G_PI_2, .error = 0.1F, .floor = i });
      PUT (spooled, RP_MESSAGE_TOTALS, (RpGameTotals){ .floor = i + 1, .counts[5] = i + 1 });
    }
  PUT (spooled, RP_MESSAGE_END, (guint32){ RP_RECORDING_CLEARED });
  rp_fuzz_add_seed (g_string_free_to_bytes (spooled));

  g_assert_true (rp_file_make_parent (path, NULL));
  game_link = rp_game_link_new (rp_fuzz_path ("game"), NULL);
  g_signal_connect (game_link, "message", G_CALLBACK (frame_cb), NULL);
  file = rp_fuzz_read (path);
  memcpy (&secrets, g_bytes_get_data (file, NULL), sizeof secrets);
}

/* To the link of this very process, as a hook that knows the secret. */
static void
send_over_link (GBytes *input)
{
  g_autoptr (GSocketAddress) address =
    g_inet_socket_address_new_from_string ("127.0.0.1", secrets.port);
  g_autoptr (GSocket) socket =
    g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL);
  g_autoptr (GString) out = g_string_new (NULL);
  char reply[256];

  PUT (out, RP_MESSAGE_HELLO, secrets.hello);
  rp_byte_writer_bytes (out, input);
  g_assert_true (g_socket_connect (socket, address, NULL, NULL));
  g_socket_send (socket, out->str, out->len, NULL, NULL);
  g_socket_shutdown (socket, FALSE, TRUE, NULL);

  /* Until the link hangs up. */
  while (!g_socket_condition_check (socket, G_IO_IN | G_IO_HUP)
         || g_socket_receive (socket, reply, sizeof reply, NULL, NULL) > 0)
    g_main_context_iteration (NULL, FALSE);
}

static void
run_link (GBytes *input)
{
  g_autoptr (RpRecording) recording = rp_recording_parse (input, 0, NULL);

  if (recording != NULL)
    rp_fuzz_use_run (recording->run, recording->level->chart, NULL);
  send_over_link (input);
}

const RpFuzzTarget rp_fuzz_weaver = { start_weaver, run_weaver };
const RpFuzzTarget rp_fuzz_link = { start_link, run_link };
