public enum Difficulty { Lenient, Normal, Strict }
public enum HitMarginLimit { None, PerfectsOnly, PurePerfectOnly }
public enum HoldBehavior { Normal, CanHitEnd, NoHoldNeeded }
public enum MultitapTileBehavior { Normal, HitOnce }

public static class Releases
{
#if R148
    public const int releaseNumber = 148;
#elif R149
    public const int releaseNumber = 149;
#else
    public const int releaseNumber = 150;
#endif
}

public static class GCS
{
    public static Difficulty difficulty = Difficulty.Normal;
    public static HitMarginLimit hitMarginLimit;
    public static string internalLevelName, sceneToLoad, previousScene;
    public static string[] customLevelPaths;
    public static int customLevelIndex, checkpointNum, practiceLength;
    public static bool speedTrialMode, practiceMode, loadCustomFromBundle, editorQuickPitchedPlaying, useNoFail;
    public static float currentSpeedTrial = 1, nextSpeedRun = 1;
}

public static class RDString
{
    public static UnityEngine.SystemLanguage language = UnityEngine.SystemLanguage.Korean;
}

public static class RDC
{
    public static bool auto { get; set; }
}
