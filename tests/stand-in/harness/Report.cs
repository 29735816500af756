using System;
using System.Linq;
using Steamworks;
using UnityEngine;

// What the game tells the tests, read from its own state.
class Report : ADOBase
{
    public static int ForcedCount;
    public static Action<string> Said;

    public static string Totals => "[" + string.Join(",", scrMistakesManager.marginTrackers[0].hitMarginsCount) + "]";

    public static void Line(string format, params object[] values)
    {
        string line = string.Format(format, values);

        Console.WriteLine(line);
        Said?.Invoke(line);
    }

    public static void Forced(int floor, HitMargin own, HitMargin told)
    {
        ForcedCount++;
        Line("overruled {0} {1} {2}", floor, own, told);
    }

    static string Liveness(UnityEngine.Object value) => (object)value == null ? "null" : value ? "live" : "destroyed";

    static string Floors(Func<scrFloor, object> describe) => string.Join(" ", lm.listFloors.Select(describe));

    // Position in the audio file.
    static object FileTime(scrFloor floor)
    {
        bool isSeparate = !customLevel || customLevel.levelData.separateCountdownTime;

        return floor.entryTime + conductor.addoffset - (isSeparate ? conductor.countdownTicks * 60.0 / conductor.bpm : 0);
    }

    static string State()
    {
        scrPlayer player = controller.playerOne;

        return $"scene={sceneName} wipe={loader.Wipe} state={controller.state} floor={controller.currentSeqID} paused={controller.paused} "
             + $"gameworld={controller.gameworld} section={controller.curFreeRoamSection} taps={player.tapsOnThisFloor} "
             + $"keyTimes={player.keyTimes.Count} holding={player.holding} responsive={player.responsive} "
             + $"planet={Array.IndexOf(player.planetarySystem.allPlanets, controller.chosenPlanet)} noFail={controller.noFail} auto={RDC.auto} "
             + $"pitch={conductor.song.pitch} checkpoint={GCS.checkpointNum} used={scrController.checkpointsUsed} practice={GCS.practiceMode} "
             + $"customLevelPaths={GCS.customLevelPaths?.Length ?? 0} saveWaiting={Persistence.IsSaveWaiting}";
    }

    // Null if this is no question.
    public static string Answer(string question)
    {
        switch (question) {
        case "state": return State();
        case "totals": return Totals;
        case "forced": return ForcedCount.ToString();
        case "objects": return $"game={Liveness(customLevel)} editor={Liveness(editor)} lm={Liveness(lm)} official={isOfficialLevel}";
        case "settings": return $"{GCS.difficulty} {GCS.speedTrialMode} {GCS.nextSpeedRun} {GCS.checkpointNum}";
        case "progress": return string.Join(";", Persistence.generalPrefs.InMemory.Concat(Persistence.customPrefs.InMemory));
        case "disk": return string.Join(";", Persistence.generalPrefs.OnDisk.Concat(Persistence.customPrefs.OnDisk));
        case "steam": return $"achievements={SteamUserStats.Achievements} seconds={SteamUserStats.SecondsPlayed} pending={Analytics.Pending} uploads={SteamUserStats.Uploads}";
        case "times": return Floors(FileTime);
        case "hashes": return ChartHashes.Describe(customLevel.levelData, lm.listFloors);
        case "chart": return customLevel.levelData.Encode();
        case "video-clock": return customLevel.videoBG.timeUpdateMode.ToString();
        // All that a capture has to put back.
        case "engine":
            return $"{QualitySettings.vSyncCount} {Application.targetFrameRate} {Application.runInBackground} {Time.captureDeltaTime} "
                 + $"{Time.deltaTime} {AudioRenderer.IsRecording} {RenderTexture.CreatedCount} {PlayerLoop.EndOfFrameCount}";
        default: return null;
        }
    }
}
