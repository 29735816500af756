using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace UnityEngine
{
    // Calls Awake, Start and Update by name, as Unity does. Then it resumes coroutines and draws.
    public static class PlayerLoop
    {
        static readonly List<Action> updates = new List<Action>();
        static readonly List<Coroutine> coroutines = new List<Coroutine>();
        static readonly List<Object> sceneObjects = new List<Object>();
        static Action loadScene;

        public static Action Started, Draw;

        public static int EndOfFrameCount => coroutines.FindAll(AwaitsEndOfFrame).Count;

        [MethodImpl(MethodImplOptions.InternalCall)]
        static extern void BeginFrame(double seconds, double unscaledSeconds);

        static Action Find(Object target, string name)
        {
            MethodInfo method = target.GetType().GetMethod(name, BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic);

            return method != null ? (Action)Delegate.CreateDelegate(typeof(Action), target, method) : null;
        }

        // It outlives scenes.
        public static T AddLasting<T>(T behaviour) where T : MonoBehaviour
        {
            Action update = Find(behaviour, "Update");

            if (update != null)
                updates.Add(update);
            return behaviour;
        }

        // Behaviours update in the order in which they were added.
        public static T Add<T>(T behaviour) where T : MonoBehaviour
        {
            sceneObjects.Add(behaviour);
            return AddLasting(behaviour);
        }

        // At the start of the next frame the scene's objects are destroyed, and `build` adds new ones.
        public static void LoadScene(Action build) => loadScene = build;

        static void ChangeScene()
        {
            Action build = loadScene;

            loadScene = null;
            sceneObjects.ForEach(Object.Destroy);
            sceneObjects.Clear();
            updates.RemoveAll(update => !(Object)update.Target);
            build();
            sceneObjects.ForEach(target => Find(target, "Awake")?.Invoke());
            sceneObjects.ForEach(target => Find(target, "Start")?.Invoke());
        }

        internal static Coroutine Run(Coroutine coroutine)
        {
            coroutine.Frame = Time.frameCount;
            if (coroutine.Routine.MoveNext())
                coroutines.Add(coroutine);
            return coroutine;
        }

        static bool AwaitsEndOfFrame(Coroutine coroutine) => coroutine.Routine.Current is WaitForEndOfFrame;

        static void Resume(bool isEndOfFrame)
        {
            for (int i = 0; i < coroutines.Count; i++) {
                Coroutine coroutine = coroutines[i];

                if (AwaitsEndOfFrame(coroutine) != isEndOfFrame || (!isEndOfFrame && coroutine.Frame == Time.frameCount))
                    continue;
                if (!coroutine.Owner || !coroutine.Routine.MoveNext())
                    coroutines.RemoveAt(i--);
            }
        }

        // `seconds` is the time of the song and of play; `unscaledSeconds` that of wipes and saves.
        public static void RunFrame(double seconds, double unscaledSeconds)
        {
            float captured = Time.captureDeltaTime;

            Time.frameCount++;
            BeginFrame(captured > 0 ? captured : seconds, captured > 0 ? captured : unscaledSeconds);
            if (loadScene != null)
                ChangeScene();
            for (int i = 0; i < updates.Count; i++)
                updates[i]();

            Resume(false);
            Draw?.Invoke();
            Resume(true);
        }
    }
}
