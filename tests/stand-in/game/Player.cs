using System;
using System.Collections.Concurrent;
using SkyHook;
using UnityEngine;

public enum ButtonState { WentDown, IsDown, WentUp, IsUp }

public static class RDInput
{
    public static readonly KeyCode[] MainKeys = { KeyCode.F, KeyCode.J, KeyCode.Space };

    public static int GetMain(ButtonState state)
    {
        int count = 0;

        foreach (KeyCode key in MainKeys)
            if (state == ButtonState.WentDown ? Input.GetKeyDown(key) : state == ButtonState.WentUp ? Input.GetKeyUp(key) : Input.GetKey(key) == (state == ButtonState.IsDown))
                count++;
        return count;
    }
}

public static class AsyncInputManager
{
    public class KeyQueue : ConcurrentQueue<SkyHookEvent>
    {
        public new void Clear()
        {
            SkyHookEvent dropped;

            while (TryDequeue(out dropped)) { }
        }
    }

    public static bool isActive;
    public static readonly KeyQueue keyQueue = new KeyQueue();
}

public static class scrPlayerManager
{
    public static bool AnyValidInputWasTriggered() => RDInput.GetMain(ButtonState.WentDown) > 0;
}

public class scrFailBar
{
    public float overloadCounter;
}

public class PlanetarySystem
{
    public bool isCW = true;
    public double speed = 1;
}

// It updates after the controller, which therefore sees the angle of the frame before.
public class scrPlanet : ADOBase
{
    public double angle, cachedAngle, snappedLastAngle;
    public double targetExitAngle { get; private set; }

    public void SetTargetExitAngle(double target) => targetExitAngle = target;
    public void Update_RefreshAngles() => MoveTo(conductor.songposition_minusi);
    public void AsyncRefreshAngles(double songTime) => MoveTo(songTime);
    public void MarkFail() => Console.WriteLine("marked");

    void Update() => Update_RefreshAngles();

    void MoveTo(double songTime)
    {
        scrPlayer player = controller.playerOne;

        cachedAngle = angle = snappedLastAngle + (songTime - player.lastHit) / conductor.crotchetAtStart * (float)Math.PI * player.planetarySystem.speed * player.Direction;
    }
}

public class scrPlayer : ADOBase
{
#if R150
    const HitMargin Best = HitMargin.XPerfect, Midspin = HitMargin.Midspin;
#else
    const HitMargin Best = HitMargin.Perfect, Midspin = HitMargin.Perfect;
#endif

    public bool midspinInfiniteMargin, responsive = true;
    public int consecMultipressCounter;
    public double lastHit;
    public readonly scrFailBar failBar = new scrFailBar();
    public readonly scrMarginTracker marginTracker = new scrMarginTracker();
    public readonly PlanetarySystem planetarySystem = new PlanetarySystem();

    public bool holding => RDInput.GetMain(ButtonState.IsDown) > 0;
    public int Direction => planetarySystem.isCW ? 1 : -1;

    double RealBpm => conductor.bpm * planetarySystem.speed * conductor.song.pitch;
    double DegreesLate => (controller.chosenPlanet.cachedAngle - controller.chosenPlanet.targetExitAngle) * Direction * 180 / Math.PI;

    public void LandOn(scrFloor floor)
    {
        scrPlanet planet = controller.chosenPlanet;

        controller.currFloor = floor;
        planetarySystem.isCW = !floor.isCCW;
        planetarySystem.speed = floor.speed;
        lastHit = floor.entryTime;
        planet.snappedLastAngle = floor.seqID == 0 ? floor.exitangle - floor.angleLength * Direction : floor.entryangle;
        planet.SetTargetExitAngle(planet.snappedLastAngle + floor.angleLength * Direction);
#if ONE_ULP
        if (floor.seqID == 9)
            planet.SetTargetExitAngle(BitConverter.Int64BitsToDouble(BitConverter.DoubleToInt64Bits(planet.targetExitAngle) + 1));
#endif
        planet.Update_RefreshAngles();
    }

    // Live play: what happens without a press.
    public void Simulated_PlayerControl_Update()
    {
        controller.chosenPlanet.Update_RefreshAngles();
        failBar.overloadCounter = Math.Max(0, failBar.overloadCounter - Time.deltaTime / 4);

        if (controller.currFloor.nextfloor == null)
            return;
        if ((RDC.auto || controller.currFloor.nextfloor.auto) && DegreesLate >= 0)
            Attempt(null, true);
        else if (DegreesLate > scrMisc.CountedWindow(RealBpm) && controller.noFail) {
            controller.noFailInfiniteMargin = true;
            Attempt(null, false);
            controller.noFailInfiniteMargin = false;
        } else if (DegreesLate > scrMisc.CountedWindow(RealBpm))
            Die(false, false, "", false);
    }

    public void Attempt(long? tick, bool isAuto)
    {
        controller.currFloor.holdRenderer?.Hit();
#if R150
        Hit(tick, isAuto);
#else
        Hit(isAuto);
#endif
    }

#if R150
    public bool Hit(long? hitTick, bool isAuto)
#else
    public bool Hit(bool isAuto)
#endif
    {
        scrFloor floor = controller.currFloor;
        if (!responsive || floor.nextfloor == null || (floor.holdRenderer != null && !floor.holdRenderer.isDone))
            return false;

        double late = DegreesLate;
#if R150
        HitMargin timed = hitTick.HasValue ? scrMisc.GetHitMarginInSec(late / 3 / RealBpm, RealBpm) : scrMisc.GetHitMarginInDeg(late, RealBpm);
#else
        HitMargin timed = scrMisc.GetHitMargin(late, RealBpm);
#endif
        HitMargin margin = Overrule(timed, isAuto);

        Console.WriteLine("hit {0} {1} {2:R} {3:R} {4} at {5:R}", floor.seqID, Overrule(scrMisc.OwnVerdict, isAuto),
                          controller.chosenPlanet.cachedAngle, controller.chosenPlanet.targetExitAngle, failBar.overloadCounter, conductor.songposition_minusi);
        marginTracker.AddHit(margin);
        scrHitTextManager.ShowHitText();
        midspinInfiniteMargin = false;

        if (margin == HitMargin.TooEarly)
            failBar.overloadCounter += 0.5f;
        else if (margin == HitMargin.FailOverload || margin == HitMargin.TooLate)
            Die(margin == HitMargin.FailOverload, false, "", false);
        else
            Advance(floor.nextfloor);

        return controller.currFloor != floor;
    }

    HitMargin Overrule(HitMargin timed, bool isAuto)
    {
        if (controller.currFloor.nextfloor.auto)
            return HitMargin.Auto;
        if (midspinInfiniteMargin)
            return Midspin;
        if (isAuto)
            return Best;
        if (controller.noFailInfiniteMargin)
            return HitMargin.FailMiss;
        return timed == HitMargin.TooEarly && failBar.overloadCounter + 0.5f > 1 ? HitMargin.FailOverload : timed;
    }

    void Advance(scrFloor floor)
    {
        LandOn(floor);
        Persistence.lastFloor = floor.seqID;
        if (floor.isCheckpoint)
            controller.SaveProgress();

        if (floor.nextfloor == null)
            controller.OnLandOnPortal(controller.chosenPlanet, Portal.EndOfLevel, null);
        else if (floor.midSpin) {
            midspinInfiniteMargin = true;
            Attempt(null, false);
        }
    }

    public void Die(bool overload, bool multipress, string message, bool hitbox)
    {
        if (controller.noFail && !hitbox)
            return;

        controller.chosenPlanet.MarkFail();
        controller.state = States.Fail;
    }
}
