using System.Runtime.CompilerServices;

namespace UnityEngine
{
    public enum KeyCode { None = 0, Space = 32, F = 102, J = 106, Q = 113, F6 = 287, F7 = 288, F8 = 289 }
    public enum SystemLanguage { English = 10, Korean = 23 }

    public static class Application
    {
        public static bool isFocused { get; set; } = true;
        public static bool runInBackground { get; set; }
        public static int targetFrameRate { get; set; } = 144;
    }

    public static class QualitySettings
    {
        public static int vSyncCount { get; set; } = 1;
    }

    public static class Random
    {
        static System.Random source = new System.Random();

        public static float value => (float)source.NextDouble();

        public static void InitState(int seed) => source = new System.Random(seed);
    }

    public static class Time
    {
        public static float captureDeltaTime { get; set; }
        public static int frameCount { get; internal set; }
        public static extern float deltaTime { [MethodImpl(MethodImplOptions.InternalCall)] get; }
        public static extern float time { [MethodImpl(MethodImplOptions.InternalCall)] get; }
        public static extern float unscaledDeltaTime { [MethodImpl(MethodImplOptions.InternalCall)] get; }
        public static extern float unscaledTime { [MethodImpl(MethodImplOptions.InternalCall)] get; }
        public static extern double unscaledTimeAsDouble { [MethodImpl(MethodImplOptions.InternalCall)] get; }
        // The wall clock's, as in Unity, whatever the frames do.
        public static extern double realtimeSinceStartupAsDouble { [MethodImpl(MethodImplOptions.InternalCall)] get; }

        public static int captureFramerate
        {
            get => captureDeltaTime > 0 ? (int)System.Math.Round(1 / captureDeltaTime) : 0;
            set => captureDeltaTime = value > 0 ? 1f / value : 0;
        }
    }
}
