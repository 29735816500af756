using System.Collections.Generic;
using System.IO;
using System.Linq;

public enum Difficulty { Lenient, Normal, Strict }
public enum HitMarginLimit { None, PerfectsOnly, PurePerfectOnly }
public enum HoldBehavior { Normal, CanHitEnd, NoHoldNeeded }

public static class Releases
{
#if R150
    public const int releaseNumber = 150;
#else
    public const int releaseNumber = 149;
#endif
}

public static class GCS
{
    public static Difficulty difficulty = Difficulty.Normal;
    public static HitMarginLimit hitMarginLimit;
    public static string internalLevelName, sceneToLoad;
    public static string[] customLevelPaths;
    public static int customLevelIndex, checkpointNum;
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

// Progress lives in memory and reaches the disk at the next save, whatever causes that.
public static class Persistence
{
    const string SavePath = "User/data.sav";
    static readonly SortedDictionary<string, float> progress = new SortedDictionary<string, float>();

    public static HoldBehavior holdBehavior => HoldBehavior.Normal;
    public static int audioBufferSize => 1024;
    public static int lastFloor { set { progress["last floor"] = value; } }

    public static string Describe() => string.Join(";", progress.Select(entry => entry.Key + "=" + entry.Value));
    public static void SetBest(string level, float accuracy) => progress["best " + level] = accuracy;
    public static void DeleteCheckpoint() => progress.Remove("checkpoint");
    public static void SetCheckpoint(int floor) => progress["checkpoint"] = floor;
    public static void IncrementCount(string name) => Count(name);
    public static void Save() => WriteSaveToDisk();

#if NO_GUARD
    public static void Achieve() => Count("achievements");
#else
    public static void Achieve() => GiveAchievements();
    static void GiveAchievements() => Count("achievements");
#endif

    static void Count(string name) => progress[name] = (progress.ContainsKey(name) ? progress[name] : 0) + 1;

    static void WriteSaveToDisk()
    {
        Directory.CreateDirectory("User");
        File.WriteAllText(SavePath, Describe());
    }
}

public struct EndLevelInfo
{
    public bool isBest;
    public double accuracy;
}

public class scrMistakesManager
{
    public float accuracy;

    public void CalculateTotalAccuracy() => accuracy = 1f / (1 + ADOBase.controller.playerOne.marginTracker.hitMarginsCount[0]);
    public EndLevelInfo Save(int world, bool won, float speed) => Store("world " + world);
    public EndLevelInfo SaveCustom(string hash, bool won, float speed) => Store(hash);
    public static void SaveCheckpointProgress() => Persistence.SetCheckpoint(GCS.checkpointNum);

    EndLevelInfo Store(string level)
    {
        CalculateTotalAccuracy();
        Persistence.SetBest(level, accuracy);
        Persistence.Save();
        return new EndLevelInfo { isBest = true, accuracy = accuracy };
    }
}
