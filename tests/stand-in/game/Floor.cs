using System;

public class scrHoldRenderer : ADOBase
{
    public bool isDone;

    public void Hit() => isDone = true;
}

// Angles are radians clockwise from up.
public class scrFloor : ADOBase
{
    public int seqID, holdLength = -1, numPlanets = 2, tapsNeeded = 1, freeroamRegion, freeroamEndEarlyBeats, countdownTicks;
    public scrFloor nextfloor, prevfloor;
    public bool auto, isSafe, isCCW, midSpin, freeroam, freeroamGenerated;
    public double entryTime, entryangle, exitangle, angleLength, marginScale = 1;
    public float speed = 1, extraBeats;
    public scrHoldRenderer holdRenderer;

    internal int? CheckpointOffset;
    // On a free roam's floor and its tiles: the grid, and a tile's place in it.
    internal scrFloor[,] Grid;
    internal int X, Y;

    internal int Direction => isCCW ? -1 : 1;
    internal bool IsHold => holdLength >= 0;
    internal bool IsPause => extraBeats > 0 && !freeroam;
    internal bool LeadsToAuto => nextfloor && nextfloor.auto;

    internal bool LeadsToHold
    {
        get {
            scrFloor floor = nextfloor;

            while (floor && floor.midSpin)
                floor = floor.nextfloor;
            return floor && floor.IsHold;
        }
    }

    // The tile of the grid that lies this many right angles clockwise from up, or null.
    internal scrFloor Neighbour(double quarters)
    {
        int x = X + (int)Math.Round(Math.Sin(quarters * Math.PI / 2)), y = Y + (int)Math.Round(Math.Cos(quarters * Math.PI / 2));

        return x >= 0 && y >= 0 && x < Grid.GetLength(0) && y < Grid.GetLength(1) ? Grid[x, y] : null;
    }

    protected override void OnDestroyed()
    {
        Destroy(holdRenderer);
        if (Grid != null && !freeroamGenerated)
            foreach (scrFloor tile in Grid)
                Destroy(tile);
    }
}
