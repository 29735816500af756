using System;
using System.Collections.Generic;
using System.Linq;

public class scrMarginTracker
{
    public readonly List<HitMargin> hitMargins = new List<HitMargin>();
    public readonly int[] hitMarginsCount = new int[Enum.GetValues(typeof(HitMargin)).Length];
    public int lastHitMarginsSize;

    public void AddHit(HitMargin hit)
    {
        hitMargins.Add(hit);
        hitMarginsCount[(int)hit]++;
    }

    public void MarkCheckpoint() => lastHitMarginsSize = hitMargins.Count;

    public void RevertToLastCheckpoint()
    {
        foreach (HitMargin hit in hitMargins.Skip(lastHitMarginsSize))
            hitMarginsCount[(int)hit]--;
        hitMargins.RemoveRange(lastHitMarginsSize, hitMargins.Count - lastHitMarginsSize);
    }

    public void Reset()
    {
        hitMargins.Clear();
        Array.Clear(hitMarginsCount, 0, hitMarginsCount.Length);
        lastHitMarginsSize = 0;
    }
}

public class scrMistakesManager
{
    public struct EndLevelInfo
    {
        public bool isBest;
        public double accuracy;
    }

    // They outlive the scene.
    public static scrMarginTracker[] marginTrackers = { new scrMarginTracker() };
    public float percentAcc;

    static scrMarginTracker Tracker => marginTrackers[0];

    public void Reset() => Tracker.Reset();
    public void RevertToLastCheckpoint() => Tracker.RevertToLastCheckpoint();

    public void CalculateTotalAccuracy()
    {
        List<HitMargin> hits = Tracker.hitMargins;
        int pure = hits.Count(hit => Judge.IsPure(hit) || hit == HitMargin.Auto || hit == Judge.Midspin);
        int near = hits.Count(hit => hit == HitMargin.EarlyPerfect || hit == HitMargin.LatePerfect);
        int fails = hits.Count(hit => hit == HitMargin.FailMiss || hit == HitMargin.FailOverload);

        percentAcc = (float)(pure + near) / Math.Max(1, hits.Count + fails) + 0.0001f * pure;
    }

    public EndLevelInfo Save(int world, bool wonLevel, float speed) => Store("world " + world, wonLevel, false);
#if NO_GUARD
    internal EndLevelInfo StoreCustom(string hash, bool wonLevel, float speed) => Store(hash, wonLevel, true);
#else
    internal EndLevelInfo StoreCustom(string hash, bool wonLevel, float speed) => SaveCustom(hash, wonLevel, speed);
    public EndLevelInfo SaveCustom(string hash, bool wonLevel, float speed) => Store(hash, wonLevel, true);
#endif

    EndLevelInfo Store(string level, bool isWon, bool isCustom)
    {
        CalculateTotalAccuracy();
        if (isWon)
            Persistence.SetBestAccuracy(level, percentAcc, isCustom);
        else
            Persistence.IncrementDeaths();
#if NO_ACHIEVEMENTS
        if (isWon)
            Persistence.Achieve();
#endif
        Persistence.Save();
        return new EndLevelInfo { isBest = isWon, accuracy = percentAcc };
    }

    public static void SaveCheckpointProgress()
    {
        var hits = Tracker.hitMargins.Take(Tracker.lastHitMarginsSize).Select(hit => " " + hit);

        Persistence.SetSavedProgress(ADOBase.controller.levelName + " " + GCS.checkpointNum + string.Concat(hits));
    }

    public static void LoadCheckpointProgress()
    {
        string[] words = Persistence.GetSavedProgress().Split(' ');

        GCS.checkpointNum = int.Parse(words[1]);
        Tracker.Reset();
        foreach (string hit in words.Skip(2))
            Tracker.AddHit((HitMargin)Enum.Parse(typeof(HitMargin), hit));
        Tracker.MarkCheckpoint();
    }
}
