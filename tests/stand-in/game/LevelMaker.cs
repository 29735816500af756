using System;
using System.Collections.Generic;
using System.Linq;
using ADOFAI;

// Builds the floors and their times from a chart.
public class scrLevelMaker : ADOBase
{
    const double UTurnTolerance = 0.00006;

    public static scrLevelMaker instance;
    public readonly List<scrFloor> listFloors = new List<scrFloor>(), listFreeroamStartTiles = new List<scrFloor>();

    protected override void OnDestroyed() => listFloors.ForEach(Destroy);

    // Returns whether the chart can be played.
    public bool MakeLevel(LevelData data)
    {
        List<float> angles = data.isOldLevel ? PathLetters.ToAngles(data.pathData, true) : data.angleData;
        var events = data.levelEvents.Where(item => item.active).ToLookup(item => item.floor);
        var floor = new scrFloor { entryangle = 1.5 * Math.PI };
        double back = 180;
        float speed = 1;

        listFloors.ForEach(Destroy);
        listFloors.Clear();
        listFreeroamStartTiles.Clear();

        for (int i = 0; ; i++) {
            bool isLast = i == angles.Count;

            listFloors.Add(floor);
            floor.midSpin = !isLast && angles[i] == PathLetters.Midspin;

            double exit = isLast ? back + 180 : floor.midSpin ? back : angles[i];
            floor.exitangle = floor.midSpin ? floor.entryangle : (90 - exit) * Math.PI / 180;
            foreach (LevelEvent item in events[i])
                Apply(item, floor);

            double twoPlanetTurn = Turn(floor, (back - exit) * floor.Direction);
            speed = SetSpeed(floor, events[i], speed, data.bpm, twoPlanetTurn);
            if (isLast)
                return true;
            if (!(floor.speed * data.bpm > 0))
                return false;

            bool losesThird = floor.numPlanets > 2 && i > 0 && !floor.prevfloor.midSpin;
            double turn = losesThird ? Turn(floor, (back - exit) * floor.Direction - 60) : twoPlanetTurn;
            if (i > 0)
                AddExtraBeats(floor, events[i], turn, Turn(floor, back - exit) / 180);

            double beats = turn / 180 + (i > 0 ? 2 * Math.Max(floor.holdLength, 0) : 0), countdown = i == 0 ? data.countdownTicks - 1 : 0;
            floor.angleLength = (beats + countdown) * Math.PI;
            floor = Follow(floor, (countdown + (beats + floor.extraBeats) / floor.speed) * 60 / data.bpm);
            back = exit + 180;
        }
    }

    static scrFloor Follow(scrFloor floor, double seconds)
    {
        floor.nextfloor = new scrFloor {
            seqID = floor.seqID + 1,
            prevfloor = floor,
            entryangle = scrMisc.mod(floor.exitangle + Math.PI, 2 * Math.PI),
            entryTime = floor.entryTime + seconds,
            isCCW = floor.isCCW,
            auto = floor.auto,
            isSafe = floor.isSafe,
            numPlanets = floor.numPlanets,
            marginScale = floor.marginScale,
        };

        if (floor.freeroam)
            foreach (scrFloor tile in floor.Grid)
                tile.nextfloor = floor.nextfloor;
        return floor.nextfloor;
    }

    static double Turn(scrFloor floor, double degrees)
    {
        double turn = scrMisc.mod(degrees, 360);

        if (floor.midSpin)
            return 0;
        return turn > UTurnTolerance && turn < 360 - UTurnTolerance ? turn : floor.seqID == 0 ? 0 : 360;
    }

    static void Apply(LevelEvent item, scrFloor floor)
    {
        switch (item.eventType) {
        case LevelEventType.Twirl:
            floor.isCCW = !floor.isCCW;
            break;
        case LevelEventType.Hold:
            floor.holdLength = item.data.GetInt("duration", 0);
            floor.holdRenderer = new scrHoldRenderer();
            break;
        case LevelEventType.MultiPlanet:
            floor.numPlanets = item.data.Get("planets", "") == "ThreePlanets" || item.data.Get("planets", "") == "3" ? 3 : 2;
            if (floor.prevfloor && floor.prevfloor.midSpin)
                floor.prevfloor.numPlanets = floor.numPlanets;
            break;
        case LevelEventType.Multitap:
            floor.tapsNeeded = item.data.GetInt("taps", 2);
            break;
        case LevelEventType.AutoPlayTiles:
            floor.auto = item.data.IsOn("enabled", true);
            floor.isSafe = item.data.IsOn("safetyTiles", false);
            break;
        case LevelEventType.ScaleMargin:
            floor.marginScale = item.data.Get("scale", 100.0) / 100;
            break;
        case LevelEventType.Checkpoint:
            floor.CheckpointOffset = item.data.GetInt("tileOffset", 0);
            break;
        }
    }

    // Sets the floor's own speed, and returns that of the floors after it.
    static float SetSpeed(scrFloor floor, IEnumerable<LevelEvent> events, float speed, float bpm, double turn)
    {
        var changes = events.Where(item => item.eventType == LevelEventType.SetSpeed).GroupBy(item => item.data.Get("angleOffset", 0.0));
        double passed = 0, duration = 0;
        bool isMidway = false;

        foreach (var together in changes.OrderBy(change => change.Key)) {
            double offset = Math.Max(0, Math.Min(together.Key, turn)), tempo = (double)bpm * speed;

            isMidway |= together.Key > 0 && together.Key <= turn;
            duration += (offset - passed) / speed;
            passed = offset;
            foreach (LevelEvent item in together)
                tempo = item.data.Get("speedType", "") == "Multiplier" ? (float)(tempo * item.data.Get("bpmMultiplier", 1f)) : item.data.Get("beatsPerMinute", 100f);
            speed = (float)(tempo / bpm);
        }

        floor.speed = isMidway ? (float)(turn / (duration + (turn - passed) / speed)) : speed;
        return speed;
    }

    void AddExtraBeats(scrFloor floor, IEnumerable<LevelEvent> events, double turn, double clockwiseBeats)
    {
        foreach (LevelEvent item in events)
            if (item.eventType == LevelEventType.Pause && !floor.midSpin) {
                floor.extraBeats += item.data.Get("duration", 0f) - (turn == 360 && Switches.IsOn("short-u-turn-pause") ? 1 : 0);
                floor.countdownTicks = item.data.GetInt("countdownTicks", 0);
            } else if (item.eventType == LevelEventType.FreeRoam && item.data.GetInt("duration", 0) >= 2) {
                int duration = item.data.GetInt("duration", 0);

                floor.extraBeats += (float)Math.Max(clockwiseBeats, duration - clockwiseBeats);
                floor.freeroamEndEarlyBeats = Math.Min(item.data.GetInt("outTime", 4), duration - 1);
                floor.countdownTicks = item.data.GetInt("countdownTicks", 0);
                MakeGrid(floor, item.data.GetList("size").Select(side => Math.Max(1, (int)Convert.ToDouble(side))).DefaultIfEmpty(4).ToList());
            }
    }

    void MakeGrid(scrFloor floor, List<int> size)
    {
        floor.freeroam = true;
        floor.freeroamRegion = listFreeroamStartTiles.Count;
        floor.Grid = new scrFloor[size.First(), size.Last()];
        listFreeroamStartTiles.Add(floor);

        for (int x = 0; x < size.First(); x++)
            for (int y = 0; y < size.Last(); y++)
                floor.Grid[x, y] = new scrFloor {
                    seqID = floor.seqID,
                    freeroam = true,
                    freeroamGenerated = true,
                    freeroamRegion = floor.freeroamRegion,
                    speed = floor.speed,
                    isCCW = floor.isCCW,
                    numPlanets = floor.numPlanets,
                    Grid = floor.Grid,
                    X = x,
                    Y = y,
                };
    }
}
