using System;

#if R150
public enum HitMargin
{
    TooEarly, VeryEarly, EarlyPerfect, PerfectMinus, XPerfect, PerfectPlus, LatePerfect, VeryLate, TooLate,
    Multipress, FailMiss, FailOverload, Auto, OverPress, Midspin, FailedFloor,
}
#else
public enum HitMargin
{
    TooEarly, VeryEarly, EarlyPerfect, Perfect, LatePerfect, VeryLate, TooLate,
    Multipress, FailMiss, FailOverload, Auto, OverPress,
}
#endif

public class scrMarginTracker
{
    public readonly int[] hitMarginsCount = new int[Enum.GetValues(typeof(HitMargin)).Length];

    public void AddHit(HitMargin margin) => hitMarginsCount[(int)margin]++;
}

// The judge works in degrees, from the planet's angle alone.
public static class scrMisc
{
    #if NARROW
    const double PureDegrees = 24;
#else
    const double PureDegrees = 30;
#endif

    // What the judge itself last decided, whatever its caller was then told.
    public static HitMargin OwnVerdict;

    static double Window(double degrees, double milliseconds, double realBpm)
    {
        double trial = GCS.speedTrialMode && ADOBase.editor == null ? GCS.currentSpeedTrial : 1;

        return Math.Max(degrees, Math.Max(25, milliseconds / trial) * realBpm * 0.003);
    }

    public static double CountedWindow(double realBpm) =>
        Window(60, GCS.difficulty == Difficulty.Lenient ? 91 : GCS.difficulty == Difficulty.Normal ? 65 : 40, realBpm);

    static HitMargin Judge(double late, double realBpm)
    {
        double size = Math.Abs(late);

        if (size > CountedWindow(realBpm))
            return late < 0 ? HitMargin.TooEarly : HitMargin.TooLate;
        if (size > Window(45, 30, realBpm))
            return late < 0 ? HitMargin.VeryEarly : HitMargin.VeryLate;
        if (size > Window(PureDegrees, 20, realBpm))
            return late < 0 ? HitMargin.EarlyPerfect : HitMargin.LatePerfect;
#if R150
        if (size > Math.Max(12.5, 0.05 * realBpm))
            return late < 0 ? HitMargin.PerfectMinus : HitMargin.PerfectPlus;
        return HitMargin.XPerfect;
#else
        return HitMargin.Perfect;
#endif
    }

#if R150
    public static HitMargin GetHitMarginInDeg(double degrees, double realBpm) => OwnVerdict = Judge(degrees, realBpm);
    public static HitMargin GetHitMarginInSec(double seconds, double realBpm) => OwnVerdict = Judge(seconds * 3 * realBpm, realBpm);
#else
    public static HitMargin GetHitMargin(double degrees, double realBpm) => OwnVerdict = Judge(degrees, realBpm);
#endif
}
