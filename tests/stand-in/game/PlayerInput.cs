using System;
using UnityEngine;

// Live play: misses, auto floors, presses and releases become calls of Hit and Die.
public partial class scrPlayer
{
    const int AutoHitsPerCall = 5;
    ulong? tick;

    bool IsInControl => controller.state == States.PlayerControl;
    bool StartedHere => currFloor.seqID == controller.StartFloor;

    double CountedRadians => Judge.Counted(GCS.difficulty, conductor.bpm * planetarySystem.speed * conductor.song.pitch, 1) * Math.PI / 180;

    public void Simulated_PlayerControl_Update(ulong? targetTick = null)
    {
        if (!alive || controller.paused)
            return;

        tick = targetTick;
        while (Moves(CheckLateMiss)) { }
        while (Moves(HitAutoFloors)) { }
        for (int presses = RDInput.GetMain(ButtonState.WentDown); presses > 0; presses--)
            keyTimes.Add(Time.unscaledTimeAsDouble);
        Moves(HandleRelease);
        while (Moves(SpendPress)) { }
    }

    // Takes a step at the key's own time, and returns whether it changed the floor.
    bool Moves(Action<scrPlayer> step)
    {
        scrFloor before = currFloor;

        if (!IsInControl)
            return false;

        AdjustAngle();
        step(this);
        return currFloor != before;
    }

    void AdjustAngle()
    {
        if (tick != null)
            AsyncInputUtils.AdjustAngle(this, tick.Value);
    }

    static void CheckLateMiss(scrPlayer player)
    {
        double counted = player.CountedRadians;
        double limit = controller.noFail || player.currFloor.isSafe ? 1.01 * counted : Math.Max(Math.PI, 2 * counted);

        // The second hit of a midspin is still to come, and cannot be late.
        if (controller.gameworld && !player.midspinInfiniteMargin && player.Planet.RadiansLate > limit)
            player.Die();
    }

    static void HitAutoFloors(scrPlayer player)
    {
        for (int i = 0; i < AutoHitsPerCall && player.IsInControl && player.Planet.AutoShouldHitNow(); i++) {
            scrFloor floor = player.currFloor;
            bool wasAuto = RDC.auto;

            if (wasAuto || floor.LeadsToAuto || (floor.IsHold && floor.auto)) {
                RDC.auto = true;
                floor.holdRenderer?.Hit();
                player.keyTimes.Clear();
                player.Strike(null, true);
                RDC.auto = wasAuto;
            } else if (floor.IsHold && player.StartedHere)
                player.Strike(null, false);
            else
                return;
            player.AdjustAngle();
        }
    }

    static void HandleRelease(scrPlayer player)
    {
        scrFloor floor = player.currFloor;

        if (!player.holding || !player.DropReleasedKeys() || !floor.IsHold || floor.auto || floor.LeadsToAuto || RDC.auto)
            return;

        if (player.IsBeforeEndOfHold) {
            if (Persistence.holdBehavior != HoldBehavior.NoHoldNeeded && !player.StartedHere)
                player.Die();
        } else if (!floor.LeadsToHold) {
            floor.holdRenderer.Hit();
            player.Strike(player.tick, false);
        }
    }

    bool IsBeforeEndOfHold => Planet.RadiansLate < -CountedRadians * currFloor.nextfloor.marginScale;

    bool DropReleasedKeys()
    {
        var held = RDInput.Keys(ButtonState.IsDown);

        return holdKeys.RemoveAll(key => !held.Contains(key)) > 0;
    }

    // The entry that a midspin adds is spent like a press, by a second call.
    static void SpendPress(scrPlayer player)
    {
        scrFloor floor = player.currFloor;

        if (player.keyTimes.Count == 0)
            return;

        player.keyTimes.RemoveAt(0);
        if (controller.gameworld && (RDC.auto || floor.LeadsToAuto))
            return;
        if (floor.IsHold && !floor.midSpin && !floor.LeadsToHold && Persistence.holdBehavior == HoldBehavior.Normal && !player.IsBeforeEndOfHold)
            return;

        if (player.Strike(player.tick, false) && player.currFloor.IsHold) {
            player.holdKeys.Clear();
            player.holdKeys.AddRange(RDInput.Keys(ButtonState.WentDown));
        }
    }
}
