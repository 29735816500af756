#include "unity-player.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "native.h"
#include "picture.h"
#include "switches.h"

/* The engine's native half: it starts Mono as Unity does, and has the keys and clocks. */

#define N_KEYS 512
#define BLOCK_SAMPLES 1024

#define MONO(name, result, ...) ((result (*) (__VA_ARGS__)) find_function (mono, "mono_" #name))

static void *mono;
static bool is_down[N_KEYS], went_down[N_KEYS], went_up[N_KEYS];
static double clock_time = 100, frame_time, unscaled_time = 100, unscaled_frame_time;
static int32_t sample_rate = 48000;

static uint8_t
get_key (int32_t key)
{
  return is_down[key];
}

static uint8_t
get_key_down (int32_t key)
{
  return went_down[key];
}

static uint8_t
get_key_up (int32_t key)
{
  return went_up[key];
}

static void
set_key (int32_t key, uint8_t down)
{
  (down ? went_down : went_up)[key] |= is_down[key] != down;
  is_down[key] = down;
}

static void
begin_frame (double seconds, double unscaled_seconds)
{
  memset (went_down, 0, sizeof went_down);
  memset (went_up, 0, sizeof went_up);
  frame_time = seconds;
  clock_time += seconds;
  unscaled_frame_time = unscaled_seconds;
  unscaled_time += unscaled_seconds;
}

static float
get_unscaled_delta_time (void)
{
  return (float) unscaled_frame_time;
}

static float
get_unscaled_time (void)
{
  return (float) unscaled_time;
}

static double
get_unscaled_time_as_double (void)
{
  return unscaled_time;
}

static float
get_delta_time (void)
{
  return (float) frame_time;
}

static int64_t
count_mixed_samples (void)
{
  return (int64_t) floor (clock_time * sample_rate / BLOCK_SAMPLES) * BLOCK_SAMPLES;
}

static double
get_dsp_time (void)
{
  return (double) count_mixed_samples () / sample_rate;
}

static float
get_time (void)
{
  return (float) clock_time;
}

static double
get_real_time (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);
  return (double) (now.tv_sec % 1000) + (double) now.tv_nsec / 1e9;
}

static void
set_sample_rate (int32_t rate)
{
  sample_rate = rate;
}

static void *
load_assembly (const char *path)
{
  static char bytes[1 << 20];
  FILE *file = fopen (path, "rb");
  size_t size = file != NULL ? fread (bytes, 1, sizeof bytes, file) : 0;
  int status;
  void *image = is_switched_on ("other-open-function")
                  ? MONO (image_open_from_data_full, void *, char *, uint32_t, int, int *,
                          int) (bytes, size, true, &status, false)
                  : MONO (image_open_from_data_with_name, void *, char *, uint32_t, int, int *, int,
                          const char *) (bytes, size, true, &status, false, path);

  if (file != NULL)
    fclose (file);

  return image != NULL ? MONO (assembly_load_from_full, void *, void *, const char *, int *,
                               int) (image, path, &status, false)
                       : NULL;
}

int
player_main (void)
{
  static const char *const assemblies[] = {
    MANAGED "UnityEngine.CoreModule.dll",
    MANAGED "UnityEngine.InputLegacyModule.dll",
    MANAGED "UnityEngine.AudioModule.dll",
    MANAGED "UnityEngine.ScreenCaptureModule.dll",
    MANAGED "UnityEngine.VideoModule.dll",
    MANAGED "SkyHook.Unity.dll",
    MANAGED "RDTools.dll",
    MANAGED "Assembly-CSharp-firstpass.dll",
    MANAGED "Assembly-CSharp.dll",
  };
  static const struct
  {
    const char *name;
    const void *function;
  } internal_calls[] = {
    { "UnityEngine.Input::GetKeyInt", get_key },
    { "UnityEngine.Input::GetKeyDownInt", get_key_down },
    { "UnityEngine.Input::GetKeyUpInt", get_key_up },
    { "UnityEngine.Input::SetKey", set_key },
    { "UnityEngine.PlayerLoop::BeginFrame", begin_frame },
    { "UnityEngine.Time::get_deltaTime", get_delta_time },
    { "UnityEngine.Time::get_unscaledDeltaTime", get_unscaled_delta_time },
    { "UnityEngine.Time::get_unscaledTime", get_unscaled_time },
    { "UnityEngine.Time::get_unscaledTimeAsDouble", get_unscaled_time_as_double },
    { "UnityEngine.AudioSettings::get_dspTime", get_dsp_time },
    { "UnityEngine.Time::get_time", get_time },
    { "UnityEngine.Time::get_realtimeSinceStartupAsDouble", get_real_time },
    { "UnityEngine.AudioRenderer::CountMixedSamples", count_mixed_samples },
    { "UnityEngine.AudioRenderer::SetSampleRate", set_sample_rate },
    { "UnityEngine.AudioRenderer::Crash", _Exit },
    { "UnityEngine.RenderTexture::Paint", paint_picture },
  };
  void *domain, *assembly = NULL;

  mono = open_library (DEBIAN_MONO, true);
  if (!is_switched_on ("small-handles"))
    mono = open_library (UNITY_MONO, false);

  prepare_system (mono);
  MONO (config_parse, void, const char *) (NULL);
  MONO (jit_parse_options, void, int, char **) (1, (char *[]){ "-O=-float32" });
  domain = MONO (jit_init_version, void *, const char *, const char *) ("Unity", "v4.0.30319");

  for (size_t i = 0; i < sizeof internal_calls / sizeof *internal_calls; i++)
    MONO (add_internal_call, void, const char *, const void *)
  (internal_calls[i].name, internal_calls[i].function);

  for (size_t i = 0; i < sizeof assemblies / sizeof *assemblies; i++)
    if ((assembly = load_assembly (assemblies[i])) == NULL)
      {
        printf ("cannot load %s\n", assemblies[i]);
        return 1;
      }

  return MONO (jit_exec, int, void *, void *, int, char **) (domain, assembly, 1,
                                                             (char *[]){ "ADanceOfFireAndIce" });
}
