using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Steamworks;
using UnityEngine;

// One save file, and what it will hold when it is next written.
public class PlayerPrefsJson
{
    readonly string name;
    internal readonly SortedDictionary<string, string> Values = new SortedDictionary<string, string>(StringComparer.Ordinal);

    // The persistent path is never guessed from HOME, where a real game may keep a real save.
    static string PersistentRoot => Environment.OSVersion.Platform == PlatformID.Win32NT
        ? Environment.GetEnvironmentVariable("RP_STAND_IN_LOCAL_LOW")
        : Path.Combine(Environment.GetEnvironmentVariable("XDG_CONFIG_HOME"), "unity3d");

    string FilePath => Switches.IsOn("persistent-save")
        ? Path.Combine(PersistentRoot, "7th Beat Games/A Dance of Fire and Ice/User", name)
        : Path.Combine("User", name);

    internal IEnumerable<string> InMemory => Values.Select(entry => entry.Key + "=" + entry.Value);
    internal IEnumerable<string> OnDisk => File.Exists(FilePath) ? File.ReadAllLines(FilePath) : new string[0];

    internal PlayerPrefsJson(string name)
    {
        this.name = name;
        foreach (string line in OnDisk.Where(line => line.Contains("=")))
            Values[line.Substring(0, line.LastIndexOf('='))] = line.Substring(line.LastIndexOf('=') + 1);
    }

    internal string Get(string key, string fallback) => Values.ContainsKey(key) ? Values[key] : fallback;
    internal void Increment(string key) => Values[key] = (int.Parse(Get(key, "0")) + 1).ToString();

    public void Save()
    {
        Directory.CreateDirectory(Path.GetDirectoryName(FilePath));
        if (File.Exists(FilePath))
            File.Copy(FilePath, FilePath + ".old", true);
        File.WriteAllLines(FilePath, InMemory);
    }
}

public static class Persistence
{
    const double SaveDelay = 0.5;
    static double? saveDue;

    public static readonly PlayerPrefsJson generalPrefs = new PlayerPrefsJson("data.sav"), customPrefs = new PlayerPrefsJson("custom_data.sav");

    public static HoldBehavior holdBehavior { get; set; }
    public static MultitapTileBehavior multiTapTileBehavior { get; set; }
    public static int shortcutPlaySpeed { get; set; } = 50;
    public static int audioBufferSize => 1024;
    public static string savedCurrentLevel { set => generalPrefs.Values["level"] = value; }
    public static int musicVolume { set => generalPrefs.Values["volume"] = value.ToString(); }
#if !R148
    public static bool enableCompetitiveMode { get; set; }
#endif

    internal static bool IsSaveWaiting => saveDue != null;

    public static string GetSavedProgress() => generalPrefs.Get("checkpoint", "");
    public static void SetSavedProgress(string progress) => generalPrefs.Values["checkpoint"] = progress;
    public static void DeleteSavedProgress() => generalPrefs.Values.Remove("checkpoint");
    public static void IncrementAttempts() => generalPrefs.Increment("attempts");
    public static void IncrementDeaths() => generalPrefs.Increment("deaths");

    public static void SetBestAccuracy(string level, float accuracy, bool isCustom) =>
        (isCustom ? customPrefs : generalPrefs).Values["best " + level.Replace('\n', ' ').Replace('\r', ' ')] = accuracy.ToString();

#if !NO_ACHIEVEMENTS
    public static void GiveAchievements() => Achieve();
#endif

    internal static void Achieve()
    {
        generalPrefs.Increment("achievements");
        GrantAchievements();
    }

    // At startup too, from the saved progress.
    internal static void GrantAchievements() => SteamUserStats.Achievements = int.Parse(generalPrefs.Get("achievements", "0"));

    public static void Save() => saveDue = Time.unscaledTimeAsDouble + SaveDelay;

    public static void WriteSaveToDisk()
    {
        generalPrefs.Save();
        customPrefs.Save();
        Report.Line("saved");
    }

    // A write that is skipped is not tried again.
    internal static void WriteIfDue(double now)
    {
        if (!(now >= saveDue))
            return;

        saveDue = null;
        WriteSaveToDisk();
    }
}

public static class Analytics
{
    public static float OfficialLevelsTime, editorPlayingTime, customLevelsTime;

    internal static float Pending => OfficialLevelsTime + editorPlayingTime + customLevelsTime;

    public static void UploadStatsToSteam()
    {
        SteamUserStats.SecondsPlayed += Pending;
        SteamUserStats.Uploads++;
        OfficialLevelsTime = editorPlayingTime = customLevelsTime = 0;
        Report.Line("uploaded");
    }
}
