using System;
using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace UnityEngine
{
    public enum KeyCode { None = 0, Space = 32, F = 102, J = 106, Q = 113, F6 = 287, F7 = 288, F8 = 289 }

    public class Object
    {
        protected virtual void OnDestroyed() { }

        public static void Destroy(Object victim) => victim.OnDestroyed();
    }

    public class Coroutine { }
    public class WaitForEndOfFrame { }

    public class MonoBehaviour : Object
    {
        public Coroutine StartCoroutine(string method) => null;

        public Coroutine StartCoroutine(IEnumerator routine)
        {
            if (routine.MoveNext())
                PlayerLoop.Coroutines.Add(routine);
            return new Coroutine();
        }
    }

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
        // The wall clock's, as in Unity, whatever the frames do.
        public static extern double realtimeSinceStartupAsDouble { [MethodImpl(MethodImplOptions.InternalCall)] get; }
    }

    // Finds Update by name and calls it each frame, as Unity does. Then it draws, and resumes coroutines.
    public static class PlayerLoop
    {
        static readonly List<Action> updates = new List<Action>();

        public static readonly List<IEnumerator> Coroutines = new List<IEnumerator>();
        public static Action Draw;

        [MethodImpl(MethodImplOptions.InternalCall)]
        static extern void BeginFrame(double seconds);

        public static T Add<T>(T behaviour) where T : MonoBehaviour
        {
            updates.Add((Action)Delegate.CreateDelegate(typeof(Action), behaviour, "Update"));
            return behaviour;
        }

        public static void KeepFirst(int count) => updates.RemoveRange(count, updates.Count - count);

        public static void RunFrame(double seconds)
        {
            Time.frameCount++;
            BeginFrame(Time.captureDeltaTime > 0 ? Time.captureDeltaTime : seconds);
            for (int i = 0; i < updates.Count; i++)
                updates[i]();

            Draw?.Invoke();
            if (Coroutines.Count > 0)
                Coroutines.RemoveAll(routine => routine.Current is WaitForEndOfFrame && !routine.MoveNext());
        }
    }
}

namespace UnityEngine
{
    public enum SystemLanguage { English = 10, Korean = 23 }
}
