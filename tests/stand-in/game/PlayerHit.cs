using System;
using UnityEngine;

// One call of Hit: the verdict, the totals, and the move to the next floor.
public partial class scrPlayer
{
    // How many more presses a SetInputEvent swallows.
    internal static int PressesToSwallow;

#if HIT_TICK
    bool Strike(ulong? at, bool isAuto) => Hit((long?)at, isAuto);

    public bool Hit(long? hitTick, bool isAuto = false)
    {
#else
    bool Strike(ulong? at, bool isAuto) => Hit(isAuto);

    public bool Hit(bool isAuto = false)
    {
        long? hitTick = null;
#endif
        scrPlanet planet = Planet;
        scrFloor floor = currFloor;

        if (!responsive || isReunifying || (editor && controller.paused) || !floor || !floor.nextfloor)
            return false;

        planet.cachedAngle = planet.angle;
        if (!isAuto && PressesToSwallow > 0) {
            PressesToSwallow--;
            return false;
        }

        HitMargin own, told = AskForVerdict(planet, hitTick, out own);
        if (controller.gameworld)
            Attempt(told, own);
        else
            Roam();
#if R150
        // The error meter.
        if (controller.gameworld && !midspinInfiniteMargin)
            scrMisc.GetHitMarginInDeg(GCS.difficulty, (float)planet.cachedAngle, (float)planet.targetExitAngle, !floor.isCCW, conductor.bpm * floor.speed, conductor.song.pitch, floor.nextfloor.marginScale);
#endif

        midspinInfiniteMargin = currFloor.midSpin;
        if (midspinInfiniteMargin)
            keyTimes.Add(Time.unscaledTimeAsDouble);
        Planet.Update_RefreshAngles();
        return Planet != planet;
    }

    // `own` is what the rules say, whatever a mod makes scrMisc answer.
    HitMargin AskForVerdict(scrPlanet planet, long? hitTick, out HitMargin own)
    {
        float angle = (float)planet.cachedAngle, target = (float)planet.targetExitAngle;
        float bpm = (float)(conductor.bpm * planetarySystem.speed), pitch = conductor.song.pitch;
        double scale = currFloor.nextfloor.marginScale;

#if !R148
        if (hitTick != null) {
            double seconds = (AsyncInputManager.SongTimeAt(hitTick.Value) - planet.TimeAt(planet.targetExitAngle)) / pitch;

            own = Judge.Grade(GCS.difficulty, seconds * 3 * bpm * pitch, (double)bpm * pitch, scale);
            return scrMisc.GetHitMarginInSec(GCS.difficulty, seconds, bpm, pitch, scale);
        }
#endif

        own = Judge.Grade(GCS.difficulty, Judge.Degrees(angle, target, planetarySystem.isCW), (double)bpm * pitch, scale);
#if R148
        return scrMisc.GetHitMargin(angle, target, planetarySystem.isCW, bpm, pitch, scale);
#else
        return scrMisc.GetHitMarginInDeg(GCS.difficulty, angle, target, planetarySystem.isCW, bpm, pitch, scale);
#endif
    }

    // What a hit counts as whatever its timing, or null.
    HitMargin? FreeVerdict => currFloor.LeadsToAuto ? HitMargin.Auto
                            : midspinInfiniteMargin ? Judge.Midspin
                            : RDC.auto ? Judge.Best
                            : controller.noFailInfiniteMargin ? HitMargin.FailMiss
                            : (HitMargin?)null;

    void Attempt(HitMargin told, HitMargin own)
    {
        HitMargin? free = FreeVerdict;
        scrFloor next = currFloor.nextfloor;

        if (free == null && told != own)
            Report.Forced(currFloor.seqID, own, told);

        if (free == null && !Judge.Accepts(told))
            Reject(told, own);
        else if (++tapsOnThisFloor < next.tapsNeeded && Persistence.multiTapTileBehavior != MultitapTileBehavior.HitOnce)
            Report.Line("multi-tap {0} {1}", currFloor.seqID, tapsOnThisFloor);
        else {
            Count(free ?? told, free ?? own, failBar.overloadCounter);
            tapsOnThisFloor = 0;
            MoveTo(next, Planet.targetExitAngle);
        }
    }

    void Count(HitMargin margin, HitMargin own, float overload)
    {
        Report.Line("hit {0} {1} {2:R} {3:R} {4} at {5:R}", currFloor.seqID, own, Planet.cachedAngle, Planet.targetExitAngle, overload, conductor.songposition_minusi);
        marginTracker.AddHit(margin);
        scrHitTextManager.ShowHitText(margin);
    }

    void Reject(HitMargin told, HitMargin own)
    {
        float before = failBar.overloadCounter;

        if (currFloor.prevfloor && currFloor.prevfloor.IsHold && Math.Abs(Planet.angle - Planet.snappedLastAngle) < Math.PI / 2) {
            if (Persistence.holdBehavior != HoldBehavior.Normal || currFloor.nextfloor.IsHold)
                return;
            told = own = HitMargin.TooEarly;
        }

        if (told != HitMargin.TooLate)
            failBar.overloadCounter += 0.5f;

        if (told != HitMargin.TooLate && IsOverloaded) {
            Count(HitMargin.FailOverload, HitMargin.FailOverload, before);
            Overload();
        } else {
            Count(told, own, before);
            if (GCS.hitMarginLimit == HitMarginLimit.PurePerfectOnly && !controller.noFail)
                Die();
        }
    }

    void Roam()
    {
        double quarters = Math.Round(Planet.angle / (Math.PI / 2));
        scrFloor tile = currFloor.Neighbour(quarters);

        if (!tile)
            return;

        MoveTo(tile, quarters * Math.PI / 2);
        Report.Line("roamed {0} {1} {2}", tile.seqID, tile.X, tile.Y);
    }

    void MoveTo(scrFloor floor, double exitAngle)
    {
        scrPlanet planet = planetarySystem.PlanetFor(floor);

        lastHit = Planet.TimeAt(exitAngle);
        planet.LandOn(floor, (float)exitAngle);
        controller.currentSeqID = floor.seqID;
        if (floor.freeroam && !floor.freeroamGenerated) {
            planet.currfloor = floor.Grid[0, 0];
            controller.gameworld = false;
        }

        if (floor.seqID == controller.LastFloor && !floor.freeroamGenerated)
            controller.OnLandOnPortal(planet, Portal.EndOfLevel, null);
        planetarySystem.chosenPlanet = planet;
        planetarySystem.Adopt(floor);

        if (floor.CheckpointOffset != null)
            controller.ReachCheckpoint(floor.seqID + floor.CheckpointOffset.Value);
        if (floor.IsPause)
            LockInput((float)((floor.extraBeats + 0.2) * conductor.crotchetAtStart / floor.speed));
    }
}
