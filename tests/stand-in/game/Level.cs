using System;
using System.Collections.Generic;
using System.Linq;

public class scrHoldRenderer
{
    public bool isDone;

    public void Hit() => isDone = true;
}

// Angles are radians clockwise from up.
public class scrFloor
{
    public int seqID, holdLength = -1, numPlanets = 2, tapsNeeded = 1, freeroamRegion, freeroamEndEarlyBeats, countdownTicks;
    public scrFloor nextfloor;
    public bool auto, isCCW, midSpin, freeroam, freeroamGenerated, isCheckpoint;
    public double entryTime, entryangle, exitangle, angleLength, marginScale = 1;
    public float speed = 1, extraBeats;
    public scrHoldRenderer holdRenderer;
}

public class scrLevelMaker
{
    const double Turn = 2 * Math.PI;

    public readonly List<scrFloor> listFloors = new List<scrFloor>();

    static double Wrap(double angle) => (angle % Turn + Turn) % Turn;

    static void Apply(Dictionary<string, object> action, scrFloor floor, float bpm)
    {
        switch (action.Get("eventType", "")) {
        case "Twirl":
            floor.isCCW = !floor.isCCW;
            break;
        case "SetSpeed":
            floor.speed = action.Get("speedType", "") == "Multiplier" ? floor.speed * action.Get("bpmMultiplier", 1f) : action.Get("beatsPerMinute", 0f) / bpm;
            break;
        case "Hold":
            floor.holdLength = action.Get("duration", 0);
            floor.holdRenderer = new scrHoldRenderer();
            break;
        case "AutoPlayTiles":
            floor.auto = action.Get("enabled", "") == "True";
            break;
        case "Pause":
            floor.extraBeats = action.Get("duration", 0f);
            break;
        case "Checkpoint":
            floor.isCheckpoint = true;
            break;
        }
    }

    public void MakeLevel(ADOFAI.LevelData data)
    {
        var actions = data.levelEvents.ToLookup(action => action.Get("floor", 0));
        var floor = new scrFloor { entryangle = 1.5 * Math.PI };
        float bpm = data.bpm;

        for (int i = 0; ; i++) {
            listFloors.Add(floor);
            foreach (var action in actions[i])
                Apply(action, floor, bpm);
            if (i == data.angleData.Count)
                return;

            floor.midSpin = data.angleData[i] == 999;
            floor.exitangle = floor.midSpin ? floor.entryangle : Wrap((90 - data.angleData[i]) * Math.PI / 180);

            double sweep = Wrap((floor.exitangle - floor.entryangle) * (floor.isCCW ? -1 : 1));
            if (!floor.midSpin && (sweep < 1e-6 || sweep > Turn - 1e-6))
                sweep = Turn;
            floor.angleLength = sweep + Math.Max(floor.holdLength, 0) * Turn + (i == 0 ? data.countdownTicks - 1 : floor.extraBeats) * Math.PI;

            floor = floor.nextfloor = new scrFloor {
                seqID = i + 1,
                entryangle = Wrap(floor.exitangle + Math.PI),
                entryTime = floor.entryTime + floor.angleLength / Math.PI * 60 / bpm / floor.speed,
                speed = floor.speed,
                isCCW = floor.isCCW,
                auto = floor.auto,
            };
        }
    }
}
