#include "rp-test-game.h"

#include "hook/mono/rp-weaver.h"

#define MONO "/usr/lib/mono/4.5/"

static GBytes *
compile (const char *program, const char *const *first_arguments, const char *output,
         RpOutput *said)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *option = g_strconcat ("-out:", output, NULL);
  g_autoptr (GSubprocess) process = NULL;
  g_auto (GStrv) arguments = NULL;

  g_strv_builder_addv (builder, (const char **) first_arguments);
  g_strv_builder_add_many (builder, "-deterministic", "-target:library", option,
                           rp_test_data ("../stand-in/engine/Core.cs"),
                           rp_test_data ("../stand-in/engine/Input.cs"),
                           rp_test_data ("../stand-in/engine/SkyHook.cs"), NULL);
  arguments = g_strv_builder_end (builder);
  process = rp_test_spawn (program, (const char *const *) arguments);
  *said = rp_test_finish (process, 0);

  return rp_test_read (output);
}

static void
compare_compilers (void)
{
  static const char *const woven[] = {
    MONO "System.dll", MONO "System.Core.dll", MONO "System.Xml.dll", MONO "mcs.exe", "--", NULL
  };
  g_autofree char *runner = rp_stand_in_dup_part ("run-woven");
  g_auto (RpOutput) plain_said = { 0 };
  g_auto (RpOutput) said = { 0 };
  g_autoptr (GBytes) expected =
    compile ("mcs", (const char *const[]){ NULL }, rp_test_home ("plain/a.dll"), &plain_said);
  g_autoptr (GBytes) actual = compile (runner, woven, rp_test_home ("woven/a.dll"), &said);
  g_auto (GStrv) figures = g_strsplit (strstr (said.out, "woven: ") + strlen ("woven: "), " ", -1);

  g_test_message ("%s methods woven", figures[0]);
  g_assert_true (g_bytes_equal (actual, expected));
  g_assert_cmpuint (g_ascii_strtoull (figures[0], NULL, 10), >, 40000);
  g_assert_cmpuint (g_ascii_strtoull (figures[2], NULL, 10), >, 1000000);
}

static void
test_woven_compiler_gives_the_same_output (void)
{
  if (!rp_test_skip_on_windows ("we have no compiler for C#"))
    compare_compilers ();
}

/* Returns whether it was woven. The input must come out as it went in, either way. */
static gboolean
try_weaving (const guint8 *data, gsize size)
{
  static const volatile uint8_t armed;
  g_autofree guint8 *copy = g_memdup2 (data, size);
  RpAssembly *assembly = rp_assembly_open (copy, size);
  guint n_methods = assembly != NULL ? rp_assembly_count_methods (assembly) : 0;
  g_autofree RpWeaveTarget *targets = g_new (RpWeaveTarget, n_methods);
  RP_AUTO_BUFFER image = { 0 };
  gboolean woven;

  for (guint i = 0; i < n_methods; i++)
    targets[i] = (RpWeaveTarget){ i + 1, (int32_t) i, &armed, false };

  woven = assembly != NULL
          && rp_assembly_find_method (assembly, rp_assembly_find_type (assembly, "scrPlayer"),
                                      "Hit", "#b(gb)", 0)
               != 0
          && rp_weave (assembly, targets, n_methods, &image);
  g_clear_pointer (&assembly, rp_assembly_close);
  g_assert_cmpmem (copy, size, data, size);

  return woven;
}

static void
test_damaged_assemblies (void)
{
  g_autofree char *path = rp_stand_in_dup_part ("assemblies/r150/Assembly-CSharp.dll");
  g_autoptr (GBytes) bytes = rp_test_read (path);
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);
  guint n_refused = 0;

  g_assert_true (try_weaving (data, size));
  for (gsize cut = 0; cut < size; cut += 97)
    g_assert_false (try_weaving (data, cut));

  for (guint round = 0; round < 2000; round++)
    {
      g_autofree guint8 *damaged = g_memdup2 (data, size);

      for (guint i = 0; i < 8; i++)
        damaged[g_rand_int_range (random, 0, (gint32) size)] = g_rand_int (random);
      n_refused += !try_weaving (damaged, size);
    }

  g_assert_cmpuint (n_refused, >, 0);
}

int
main (int argc, char **argv)
{
  rp_test_init (&argc, &argv);

  g_test_add_func ("/weaver/woven-compiler-gives-the-same-output",
                   test_woven_compiler_gives_the_same_output);
  g_test_add_func ("/weaver/damaged-assemblies", test_damaged_assemblies);

  return g_test_run ();
}
