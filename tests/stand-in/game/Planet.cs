using System;

public class PlanetarySystem : ADOBase
{
    public readonly scrPlanet[] allPlanets = { new scrPlanet(), new scrPlanet(), new scrPlanet() };
    public scrPlanet chosenPlanet;
    public bool isCW = true;
    public double speed = 1;

    internal int Direction => isCW ? 1 : -1;

    // The next in the ring, or with three planets the previous one on landing on a midspin.
    internal scrPlanet PlanetFor(scrFloor floor)
    {
        int index = Array.IndexOf(allPlanets, chosenPlanet);

        return allPlanets[floor.numPlanets > 2 ? (index + (floor.midSpin ? 2 : 1)) % 3 : index == 0 ? 1 : 0];
    }

    internal void Adopt(scrFloor floor)
    {
        isCW = !floor.isCCW;
        speed = floor.speed;
    }
}

// The chosen planet stands on the current floor, and has the angle of the one that orbits it.
public class scrPlanet : ADOBase
{
    const float Pi = (float)Math.PI;

    public scrFloor currfloor;
    public double angle, cachedAngle;

    public double targetExitAngle { get; private set; }
    public double snappedLastAngle { get; private set; }

    static scrPlayer Player => controller.playerOne;
    static PlanetarySystem Planets => Player.planetarySystem;

    internal double RadiansLate => (angle - targetExitAngle) * Planets.Direction;

    public void SetTargetExitAngle(double target) => targetExitAngle = target;
    public void SetSnappedLastAngle(double start) => snappedLastAngle = start;
    public void Update_RefreshAngles() => TurnTo(conductor.songposition_minusi);
    public void AsyncRefreshAngles() => TurnTo(AsyncInputUtils.TargetSongTime);
    public void MarkFail() => Report.Line("marked {0}", currfloor.seqID);
    public bool AutoShouldHitNow() => controller.gameworld && currfloor.nextfloor && RadiansLate > -0.5 * Math.PI / 180;

    void Update()
    {
        if (this == Planets.chosenPlanet)
            Update_RefreshAngles();
    }

    void TurnTo(double songTime) => angle = snappedLastAngle + (songTime - Player.lastHit) / conductor.crotchetAtStart * Pi * Planets.speed * Planets.Direction;

    // The song time at which the planet has this angle.
    internal double TimeAt(double at) => Player.lastHit + (at - snappedLastAngle) * Planets.Direction / Math.PI * conductor.crotchetAtStart / Planets.speed;

    static double ThirdPlanetShift(scrFloor floor, int midspinSixths)
    {
        if (floor.numPlanets < 3)
            return 0;
        return (floor.Direction - (floor.prevfloor && floor.prevfloor.midSpin ? midspinSixths * floor.prevfloor.Direction : 0)) * Math.PI / 3;
    }

    // A hit's chain of angles: each start comes from the last target, rounded to 32 bits.
    internal void LandOn(scrFloor floor, float lastTarget) => Stand(floor, scrMisc.mod(lastTarget + Pi, 2 * Pi) + ThirdPlanetShift(floor, 2));

    internal void StartOn(scrFloor floor) => Stand(floor, floor.seqID == 0 ? Math.PI * (0.5 - conductor.countdownTicks) : floor.entryangle + ThirdPlanetShift(floor, 1));

    void Stand(scrFloor floor, double start)
    {
        currfloor = floor;
        snappedLastAngle = start;
        targetExitAngle = start + floor.angleLength * floor.Direction;
        if (floor.IsPause)
            AimAtNextFloor(floor.angleLength + floor.extraBeats * Math.PI);
#if ONE_ULP
        if (floor.seqID == 9)
            targetExitAngle = BitConverter.Int64BitsToDouble(BitConverter.DoubleToInt64Bits(targetExitAngle) + 1);
#endif
    }

    // Restarts the chain from the chart, with this many radians still to go.
    internal void AimAtNextFloor(double length)
    {
        targetExitAngle = currfloor.nextfloor.entryangle - currfloor.Direction * Math.PI;
        snappedLastAngle = targetExitAngle - currfloor.Direction * length;
    }
}
