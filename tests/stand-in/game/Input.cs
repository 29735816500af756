using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using SkyHook;
using UnityEngine;

public enum ButtonState { WentDown, IsDown, WentUp, IsUp }
public enum InputAction { Main }

public struct AnyKeyCode
{
    public object value;
}

public static class RDInput
{
    internal static readonly KeyCode[] MainKeys = { KeyCode.F, KeyCode.J, KeyCode.Space };

    public static bool holdingControl { get; internal set; }

    static bool Is(KeyCode key, ButtonState state)
    {
        bool isAsync = AsyncInputManager.isActive && ADOBase.controller.state == States.PlayerControl;

        switch (state) {
        case ButtonState.WentDown: return isAsync ? AsyncInputManager.WentDown == key : Input.GetKeyDown(key);
        case ButtonState.WentUp: return isAsync ? AsyncInputManager.WentUp == key : Input.GetKeyUp(key);
        default: return (isAsync ? AsyncInputManager.Held.Contains(key) : Input.GetKey(key)) == (state == ButtonState.IsDown);
        }
    }

    public static int GetMain(ButtonState state)
    {
        int count = 0;

        foreach (KeyCode key in MainKeys)
            count += Is(key, state) ? 1 : 0;
        return count;
    }

    public static bool GetState(InputAction action, ButtonState state) => GetMain(state) > 0;

    static List<AnyKeyCode> Fill(List<AnyKeyCode> keys, ButtonState state)
    {
        foreach (KeyCode key in MainKeys)
            if (Is(key, state))
                keys.Add(new AnyKeyCode { value = key });
        return keys;
    }

#if R150
    public static void GetStateKeys(List<AnyKeyCode> keys, ButtonState state) => Fill(keys, state);

    internal static List<AnyKeyCode> Keys(ButtonState state)
    {
        var keys = new List<AnyKeyCode>();

        GetStateKeys(keys, state);
        return keys;
    }
#else
    public static List<AnyKeyCode> GetStateKeys(ButtonState state) => Fill(new List<AnyKeyCode>(), state);

    internal static List<AnyKeyCode> Keys(ButtonState state) => GetStateKeys(state);
#endif
}

public static class AsyncInputManager
{
    // Ticks are 100 ns of the mixer's clock, counted from an anchor that no other launch shares.
    static readonly ulong offsetTick = (ulong)DateTime.Now.Ticks;
    static readonly ConcurrentQueue<Tuple<SkyHookEvent, double>> keyQueue = new ConcurrentQueue<Tuple<SkyHookEvent, double>>();

    public static bool isActive;

    internal static readonly HashSet<KeyCode> Held = new HashSet<KeyCode>();
    internal static KeyCode WentDown, WentUp;
    // Lets the keyboard add the next key of this frame, once the last has had its effect.
    internal static Action Drained;

    static ulong TickAt(double age) => offsetTick + (ulong)Math.Round((ADOBase.conductor.dspTime - age) * 1e7);

    internal static double SongTimeAt(long tick) => ADOBase.conductor.SongTimeAt((tick - (long)offsetTick) / 1e7);

    internal static void Enqueue(SkyHookEvent key)
    {
        if (isActive)
            keyQueue.Enqueue(Tuple.Create(key, Keyboard.Age));
    }

    // Calls `simulate` for each key's time, and then for the frame's.
    public static void ProcessKeys(Action<ulong> simulate)
    {
        Tuple<SkyHookEvent, double> next;

        for (;;) {
            if (keyQueue.IsEmpty)
                Drained();
            if (!keyQueue.TryDequeue(out next))
                break;
            if (!Application.isFocused)
                continue;

            KeyCode key = SkyHookKeyMapper.SkyHookKeyToUnityKey(next.Item1.Label);
            if (next.Item1.Type == EventType.KeyPressed && Held.Add(key))
                WentDown = key;
            if (next.Item1.Type == EventType.KeyReleased && Held.Remove(key))
                WentUp = key;
            simulate(TickAt(next.Item2));
            WentDown = WentUp = KeyCode.None;
        }

        simulate(TickAt(0));
    }
}

public static class AsyncInputUtils
{
    internal static double TargetSongTime;

    public static void AdjustAngle(scrPlayer player, ulong targetTick)
    {
        TargetSongTime = AsyncInputManager.SongTimeAt((long)targetTick);
        player.planetarySystem.chosenPlanet.AsyncRefreshAngles();
    }
}
