using System;

#if R148
public enum HitMargin
{
    TooEarly, VeryEarly, EarlyPerfect, Perfect, LatePerfect, VeryLate, TooLate,
    Multipress, FailMiss, FailOverload, Auto, OverPress,
}
#else
public enum HitMargin
{
    TooEarly, VeryEarly, EarlyPerfect, PerfectMinus, XPerfect, PerfectPlus, LatePerfect, VeryLate, TooLate,
    Multipress, FailMiss, FailOverload, Auto, OverPress, Midspin, FailedFloor,
}
#endif

// The rules, under names that no mod knows. Errors and windows are in degrees; `bpm` is real beats a minute.
static class Judge
{
#if R148
    public const HitMargin Best = HitMargin.Perfect, Midspin = HitMargin.Perfect;
#else
    public const HitMargin Best = HitMargin.XPerfect, Midspin = HitMargin.Midspin;
#endif
#if NARROW
    const double PureDegrees = 24;
#else
    const double PureDegrees = 30;
#endif

    static double Window(double degrees, double milliseconds, double bpm) => Math.Max(degrees, Math.Max(25, milliseconds / GCS.currentSpeedTrial) * bpm * 0.003);

    public static double Counted(Difficulty difficulty, double bpm, double scale)
    {
#if !R148
        if (Persistence.enableCompetitiveMode && Switches.IsOn("competitive-is-strict"))
            difficulty = Difficulty.Strict;
#endif
        return Window(60 * scale, difficulty == Difficulty.Lenient ? 91 : difficulty == Difficulty.Normal ? 65 : 40, bpm);
    }

    public static double Degrees(float angle, float target, bool isCW) => (angle - target) * (isCW ? 180 : -180) / Math.PI;

    // Each band includes its upper edge.
    public static HitMargin Grade(Difficulty difficulty, double late, double bpm, double scale)
    {
        double counted = Counted(difficulty, bpm, scale), perfect = Window(45 * scale, 30, bpm), pure = Window(PureDegrees * scale, 20, bpm);

        if (!(late > -counted))
            return HitMargin.TooEarly;
        if (late <= -pure)
            return late <= -perfect ? HitMargin.VeryEarly : HitMargin.EarlyPerfect;
        if (late > pure)
            return late > counted ? HitMargin.TooLate : late > perfect ? HitMargin.VeryLate : HitMargin.LatePerfect;
#if !R148
        double exact = Math.Max(12.5, 16.667 * bpm * 0.003);
        if (late <= -exact || late > exact)
            return late < 0 ? HitMargin.PerfectMinus : HitMargin.PerfectPlus;
#endif
        return Best;
    }

    public static bool IsPure(HitMargin margin) => margin > HitMargin.EarlyPerfect && margin < HitMargin.LatePerfect;

    public static bool Accepts(HitMargin margin)
    {
        switch (GCS.hitMarginLimit) {
        case HitMarginLimit.PurePerfectOnly: return IsPure(margin);
        case HitMarginLimit.PerfectsOnly: return margin >= HitMargin.EarlyPerfect && margin <= HitMargin.LatePerfect;
        default: return margin >= HitMargin.VeryEarly && margin <= HitMargin.VeryLate;
        }
    }
}

public static class scrMisc
{
    public static double mod(double value, double period) => (value % period + period) % period;

#if R148
    public static HitMargin GetHitMargin(float hitangle, float refangle, bool isCW, float bpmTimesSpeed, float conductorPitch, double marginScale = 1) =>
        Judge.Grade(GCS.difficulty, Judge.Degrees(hitangle, refangle, isCW), (double)bpmTimesSpeed * conductorPitch, marginScale);
#else
    public static HitMargin GetHitMarginInDeg(Difficulty difficulty, float hitAngle, float refAngle, bool clockwise, float floorBpm, float conductorPitch, double marginScale = 1) =>
        Judge.Grade(difficulty, Judge.Degrees(hitAngle, refAngle, clockwise), (double)floorBpm * conductorPitch, marginScale);

    public static HitMargin GetHitMarginInSec(Difficulty difficulty, double timeDiff, float floorBpm, float conductorPitch, double marginScale = 1) =>
        Judge.Grade(difficulty, timeDiff * 3 * floorBpm * conductorPitch, (double)floorBpm * conductorPitch, marginScale);
#endif
}
