using System;
using System.Collections.Generic;
using UnityEngine;

// The player. It watches the planet and presses keys by a script of errors: with polled input in
// the nearest frame, and with asynchronous input at the very time, as often as the chart needs.
class Robot : ADOBase
{
    const double TapSeconds = 0.05, RetrySeconds = 0.02, EarlyMs = -250;
    static readonly Queue<Tuple<KeyCode, bool>> unpolled = new Queue<Tuple<KeyCode, bool>>();
    static KeyCode held, tapped;
    static scrFloor pressedFloor;
    static double pressTime, notBefore;
    static int presses, pressedTaps, gridMoves;

    public static double[] ErrorsMs = { 0 };
    public static int MissFloor = -1, EarlyFloor = -1, EarlyPresses, MovesPerGrid = 3;
    public static bool IsPlaying;
    public static KeyCode KeyToTap;

    static bool HasControl => IsPlaying && controller.state == States.PlayerControl && !controller.paused && !Session.IsHalted;

    static void SetKeyNow(KeyCode key, bool down)
    {
        Input.SetKey(key, down);
        if (AsyncInputManager.isActive)
            SkyHook.Keyboard.SetKey(key, down, 0);
    }

    // A key that moves within a frame is polled in the next.
    static void SetKey(KeyCode key, bool down, double songTime)
    {
        if (!AsyncInputManager.isActive || !HasControl) {
            SetKeyNow(key, down);
            return;
        }

        notBefore = Math.Max(notBefore, songTime);
        unpolled.Enqueue(Tuple.Create(key, down));
        SkyHook.Keyboard.SetKey(key, down, (conductor.songposition_minusi - notBefore) / conductor.song.pitch);
    }

    static void Release(double songTime)
    {
        if (held != KeyCode.None)
            SetKey(held, false, songTime);
        held = KeyCode.None;
    }

    void Update()
    {
        for (; unpolled.Count > 0; unpolled.Dequeue())
            Input.SetKey(unpolled.Peek().Item1, unpolled.Peek().Item2);

        if (tapped != KeyCode.None) {
            SetKeyNow(tapped, false);
            Report.Line("tapped");
        }
        if ((tapped = KeyToTap) != KeyCode.None)
            SetKeyNow(tapped, true);
        KeyToTap = KeyCode.None;

        if (tapped == KeyCode.None)
            Input.SetKey(KeyCode.Space, IsPlaying && controller.IsAtPrompt && loader.Wipe == scrLoader.Wipes.None && !Input.GetKey(KeyCode.Space));

        // The conductor has yet to update, and the angle that polled input is judged by may lag a frame.
        double framesAhead = Switches.IsOn("planet-before-controller") ? 1.5 : 0.5;
        notBefore = conductor.songposition_minusi;
        if (Switches.IsOn("conductor-last"))
            notBefore -= Time.deltaTime * conductor.song.pitch;

        if (controller.state != States.PlayerControl)
            Release(0);
        else if (HasControl && !AsyncInputManager.isActive)
            Act(conductor.songposition_minusi + (framesAhead - (Switches.IsOn("conductor-last") ? 1 : 0)) * Time.deltaTime * conductor.song.pitch);
    }

    public static void ActAsynchronously()
    {
        if (HasControl && Application.isFocused)
            Act(conductor.songposition_minusi);
    }

    // When the planet next points at a tile of the grid, half a turn or more after its last move.
    static double NextGridMove(scrPlanet planet, scrFloor tile)
    {
        double quarters = Math.Round(planet.snappedLastAngle / (Math.PI / 2)) + 2 * tile.Direction;

        for (int i = 0; i < 4 && gridMoves < MovesPerGrid; i++, quarters += tile.Direction)
            if (tile.Neighbour(quarters)) {
                double time = planet.TimeAt(quarters * Math.PI / 2);

                return time < scrController.EndOfFreeroam(lm.listFloors[tile.seqID]) - TapSeconds ? time : double.PositiveInfinity;
            }

        return double.PositiveInfinity;
    }

    static double NextHit(scrPlanet planet, scrFloor floor, bool isEarly)
    {
        bool isHitForUs = floor.LeadsToAuto || RDC.auto || (floor.IsHold && (floor.auto || floor.seqID == controller.StartFloor));

        if (isHitForUs || floor.seqID == MissFloor)
            return double.PositiveInfinity;
        return planet.TimeAt(planet.targetExitAngle) + (isEarly ? EarlyMs : ErrorsMs[presses % ErrorsMs.Length]) / 1000 * conductor.song.pitch;
    }

    // Makes at most one press, or the release that ends a hold.
    static void Act(double now)
    {
        scrPlayer player = controller.playerOne;
        scrFloor floor = controller.currFloor;
        bool isEarly = floor.seqID == EarlyFloor && EarlyPresses > 0, isHolding = floor.IsHold && player.holding && held != KeyCode.None;
        double due = !player.responsive || player.midspinInfiniteMargin ? double.PositiveInfinity
                   : controller.gameworld ? NextHit(controller.chosenPlanet, floor, isEarly)
                   : NextGridMove(controller.chosenPlanet, floor);

        // The last press had no effect.
        if (floor == pressedFloor && player.tapsOnThisFloor == pressedTaps)
            due = Math.Max(due, pressTime + RetrySeconds);
        if (!floor.IsHold && pressTime + TapSeconds <= Math.Min(now, due))
            Release(pressTime + TapSeconds);
        if (now < due)
            return;

        gridMoves = controller.gameworld ? 0 : gridMoves + 1;
        EarlyPresses -= isEarly ? 1 : 0;
        pressTime = AsyncInputManager.isActive ? Math.Max(due, notBefore) : now;
        pressedFloor = floor;
        pressedTaps = player.tapsOnThisFloor;
        // The taps of a multi-tap floor share an error.
        if (!controller.gameworld || player.tapsOnThisFloor + 1 >= floor.nextfloor.tapsNeeded)
            presses++;

        KeyCode last = held;
        Release(due);
        if (!isHolding || floor.LeadsToHold)
            SetKey(held = last == KeyCode.J || (last == KeyCode.None && presses % 2 == 0) ? KeyCode.F : KeyCode.J, true, due);
    }
}
