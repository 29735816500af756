using System;
using System.Runtime.CompilerServices;

namespace UnityEngine
{
    public enum AudioSpeakerMode { Mono = 1, Stereo, Quad, Surround, Mode5point1 }

    public class AudioSource
    {
        public float pitch { get; set; } = 1;

        // The mixer's time at which the song is at zero.
        public void PlayScheduled(double time)
        {
            AudioRenderer.SongStart = time;
            AudioRenderer.SongPitch = pitch;
        }

        public void Stop() => AudioRenderer.SongStart = double.PositiveInfinity;
    }

    public static class AudioListener
    {
        public static bool pause { get; set; }
        public static float volume { get; set; } = 1;
    }

    public static class AudioSettings
    {
        public static int outputSampleRate { get; set; } = 48000;
        public static AudioSpeakerMode speakerMode { get; set; } = AudioSpeakerMode.Stereo;
        public static extern double dspTime { [MethodImpl(MethodImplOptions.InternalCall)] get; }
    }

    // The song is a steady tone on the left, and on the right a blip at each of its whole seconds.
    public static unsafe class AudioRenderer
    {
        const double ToneHertz = 440, BlipSeconds = 0.004;
        static long position;

        public static double SongStart = double.PositiveInfinity, SongPitch = 1;
        public static bool IsRecording, IsDead;
        // How many more starts leave it dead.
        public static int FailingStarts;

        // The mixer's own clock, which nothing outside the engine can change.
        [MethodImpl(MethodImplOptions.InternalCall)]
        static extern long CountMixedSamples();

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void SetSampleRate(int rate);

        // Not Environment.Exit: Mono's shutdown can deadlock with a thread that it has suspended.
        [MethodImpl(MethodImplOptions.InternalCall)]
        static extern void Crash(int status);

        public static bool Start()
        {
            position = CountMixedSamples();
            IsDead = FailingStarts-- > 0;
            Console.WriteLine("recording sound");
            return IsRecording = true;
        }

        public static bool Stop() => !(IsRecording = false);

        // Zero in a frame that ends no block.
        public static int GetSampleCountForCaptureFrame() => IsRecording && !IsDead ? (int)(CountMixedSamples() - position) : 0;

        // Reading too far is fatal.
        public static bool Internal_AudioRenderer_Render(void* buffer, int floats)
        {
            int channels = AudioSettings.speakerMode == AudioSpeakerMode.Mode5point1 ? 6 : 2;
            float* samples = (float*)buffer, end = samples + floats;

            if (floats > GetSampleCountForCaptureFrame() * channels)
                Crash(70);

            for (; samples < end; samples += channels) {
                double seconds = (double)position++ / AudioSettings.outputSampleRate - SongStart;
                bool isHeard = seconds >= 0 && !AudioListener.pause;

                for (int i = 0; i < channels; i++)
                    samples[i] = 0;
                if (isHeard) {
                    samples[0] = AudioListener.volume * 0.5f * (float)Math.Sin(2 * Math.PI * ToneHertz * seconds);
                    samples[1] = AudioListener.volume * (seconds * SongPitch % 1 < BlipSeconds ? 0.7f : 0);
                }
            }

            return true;
        }
    }
}
