using System;
using System.Collections.Concurrent;
using System.Threading;
using UnityEngine;

namespace SkyHook
{
    public enum EventType { KeyPressed, KeyReleased }

    // Numbered otherwise than Unity's keys, and than the platform's.
    public enum KeyLabel : ushort { }

    public struct SkyHookEvent
    {
        public long TimeSec;
        public uint TimeSubsecNano;
        public EventType Type;
        public KeyLabel Label;
        public ushort Key;
    }

    public static class SkyHookKeyMapper
    {
        public static KeyCode SkyHookKeyToUnityKey(KeyLabel label) => (KeyCode)((int)label - 1000);
        public static KeyLabel UnityKeyToSkyHookKey(KeyCode key) => (KeyLabel)((int)key + 1000);
        public static ushort KeyLabelToNativeKeyCode(KeyLabel label) => (ushort)((int)label + 7);
    }

    public class KeyEvent<T>
    {
        public event Action<T> Listeners;

        public void Invoke(T value) => Listeners?.Invoke(value);
    }

    public class SkyHookManager
    {
        public static readonly KeyEvent<SkyHookEvent> KeyUpdated = new KeyEvent<SkyHookEvent>();

#if NO_HOOK_CALLBACK
        internal void Receive(SkyHookEvent keyEvent) => KeyUpdated.Invoke(keyEvent);
#else
        internal void Receive(SkyHookEvent keyEvent) => HookCallback(keyEvent);
        void HookCallback(SkyHookEvent keyEvent) => KeyUpdated.Invoke(keyEvent);
#endif
    }

    // The keyboard itself, which reports from a thread of its own.
    public static class Keyboard
    {
        static readonly SkyHookManager manager = new SkyHookManager();
        static readonly BlockingCollection<Action> reports = new BlockingCollection<Action>();
        static readonly SemaphoreSlim reported = new SemaphoreSlim(0);
        static Thread thread;

        // How many seconds before this frame the key being reported moved. The stamp says the same
        // by the wall clock, which a game on a virtual clock cannot go by.
        [ThreadStatic] public static double Age;

        public static void SetKey(KeyCode key, bool down, double age)
        {
            if (thread == null)
                (thread = new Thread(Serve) { IsBackground = true }).Start();

            reports.Add(() => Report(key, down, age));
            reported.Wait();
        }

        static void Serve()
        {
            foreach (Action report in reports.GetConsumingEnumerable()) {
                report();
                reported.Release();
            }
        }

        static void Report(KeyCode key, bool down, double age)
        {
            KeyLabel label = SkyHookKeyMapper.UnityKeyToSkyHookKey(key);
            long ticks = (DateTime.UtcNow - new DateTime(1970, 1, 1)).Ticks - (long)(age * TimeSpan.TicksPerSecond);

            Age = age;
            manager.Receive(new SkyHookEvent {
                TimeSec = ticks / TimeSpan.TicksPerSecond,
                TimeSubsecNano = (uint)(ticks % TimeSpan.TicksPerSecond * 100),
                Type = down ? EventType.KeyPressed : EventType.KeyReleased,
                Label = label,
                Key = SkyHookKeyMapper.KeyLabelToNativeKeyCode(label),
            });
        }
    }
}
