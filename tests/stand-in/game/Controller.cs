using System;
using SkyHook;
using UnityEngine;

public enum States { None, Start, Countdown, Checkpoint, PlayerControl, Fail, Fail2, Won }
public enum Portal { LevelSelect, EndOfLevel }

public class scrConductor : ADOBase
{
    // Shared by all scenes, so that a new level begins with the time of the last.
    static double songTime = 1000;
    double dspTime, reportedDspTime;

    public static float calibration_i = 0.03f;
    public float bpm = 100;
    public int startFrame;
    public double crotchetAtStart, dspTimeSong = double.NaN, addoffset;
    public readonly AudioSource song = new AudioSource();

    public double songposition_minusi => songTime;

    public void StartMusic(double from)
    {
        crotchetAtStart = 60.0 / bpm;
        dspTimeSong = dspTime - calibration_i - from / song.pitch;
        songTime = from;
        startFrame = Time.frameCount;
        song.PlayScheduled(dspTimeSong);
    }

    // The mixer's clock moves in blocks; between them, frames fill in, except during a capture.
    void Update()
    {
        dspTime = Math.Max(dspTime + Time.deltaTime, AudioSettings.dspTime != reportedDspTime ? AudioSettings.dspTime : 0);
        reportedDspTime = AudioSettings.dspTime;
        if (Time.captureDeltaTime > 0)
            dspTime = reportedDspTime;
        if (controller.paused)
            dspTimeSong += Time.deltaTime;
        if (!double.IsNaN(dspTimeSong))
            songTime = song.pitch * (dspTime - dspTimeSong - calibration_i) - addoffset;
    }
}

public static class AsyncInputUtils
{
    public static void AdjustAngle(scrPlanet planet, double time) => planet.AsyncRefreshAngles(time);
}

public class scrController : ADOBase
{
    // Where other mods would patch.
    public static event Action Rewound, Cleared;

    public static bool coopMode;
    public bool gameworld, noFail, noFailInfiniteMargin, multipressPenalty;
    public int curFreeRoamSection, waitForStartCoCallCount, maximumUsedKeys = 2, checkpointsUsed;
    public States state;
    public scrFloor currFloor;
    public scrPlanet chosenPlanet;
    public readonly scrMistakesManager mistakesManager = new scrMistakesManager();

    public scrPlayer playerOne { get; private set; } = new scrPlayer();
    public bool paused { get; set; }

    public void Start_Rewind(int floor = -1)
    {
        if (gameworld) {
            playerOne = new scrPlayer();
            noFail = GCS.useNoFail;
            conductor.crotchetAtStart = 0;
            conductor.dspTimeSong = double.NaN;
            playerOne.LandOn(lm.listFloors[Math.Min(floor >= 0 ? floor : GCS.checkpointNum, lm.listFloors.Count - 1)]);
            checkpointsUsed = currFloor.seqID > 0 ? 1 : 0;
            state = States.Start;
        }

        Rewound?.Invoke();
    }

    void Update()
    {
        switch (state) {
        case States.Start:
            waitForStartCoCallCount++;
            if (editor != null || scrPlayerManager.AnyValidInputWasTriggered())
                StartCountdown();
            break;
        case States.Countdown:
            Countdown_Update();
            break;
        case States.Checkpoint:
            Checkpoint_Update();
            break;
        case States.PlayerControl:
            PlayerControl_Update();
            break;
        case States.Fail:
            Fail2Action();
            break;
        case States.Fail2:
            Fail2_Update();
            break;
        }
    }

    void StartCountdown()
    {
        Persistence.IncrementCount("attempts");
        AsyncInputManager.keyQueue.Clear();
        conductor.StartMusic(currFloor.entryTime - 1);
        state = currFloor.seqID > 0 ? States.Checkpoint : States.Countdown;
        Console.WriteLine("started {0} {1} {2}", currFloor.seqID, conductor.song.pitch, GCS.difficulty);
    }

    void Countdown_Update() => AwaitFloor();
    void Checkpoint_Update() => AwaitFloor();

    void AwaitFloor()
    {
        if (conductor.songposition_minusi >= currFloor.entryTime)
            state = States.PlayerControl;
    }

    void PlayerControl_Update()
    {
        if (paused)
            return;

        UpdateInput();
        UpdateFreeroam();
        if (state == States.PlayerControl)
            playerOne.Simulated_PlayerControl_Update();
    }

    // A hold ends with a release, any other floor with a press.
    void UpdateInput()
    {
        bool wantsRelease = currFloor.holdLength >= 0;
        SkyHookEvent key;

        while (AsyncInputManager.keyQueue.TryDequeue(out key))
            if (Array.IndexOf(RDInput.MainKeys, SkyHookKeyMapper.SkyHookKeyToUnityKey(key.Label)) >= 0 && (key.Type == EventType.KeyReleased) == wantsRelease) {
                AsyncInputUtils.AdjustAngle(chosenPlanet, Robot.LastKeyTime);
                playerOne.Attempt(639306293480000000 + Time.frameCount, false);
            }

        if (!AsyncInputManager.isActive && RDInput.GetMain(wantsRelease ? ButtonState.WentUp : ButtonState.WentDown) > 0) {
            chosenPlanet.Update_RefreshAngles();
            playerOne.Attempt(null, false);
        }
    }

    public void UpdateFreeroam()
    {
        if (currFloor.freeroam)
            curFreeRoamSection++;
    }

    public void SaveProgress()
    {
        scrMistakesManager.SaveCheckpointProgress();
        Persistence.Save();
    }

    public void OnLandOnPortal(scrPlanet planet, Portal portal, string argument)
    {
        EndLevelInfo info = isOfficialLevel ? mistakesManager.Save(1, true, 1) : mistakesManager.SaveCustom(scnGame.instance.levelData.song, true, 1);

        state = States.Won;
        Persistence.DeleteCheckpoint();
        Persistence.Achieve();
        Persistence.Save();
        Cleared?.Invoke();
        Console.WriteLine("cleared [{0}] best={1}", string.Join(",", playerOne.marginTracker.hitMarginsCount), info.isBest);
    }

    public void Fail2Action()
    {
        state = States.Fail2;
        Persistence.IncrementCount("deaths");
        Persistence.Save();
        Console.WriteLine("died {0}", currFloor.seqID);
    }

    void Fail2_Update()
    {
        if (RDInput.GetMain(ButtonState.WentDown) > 0)
            Restart();
    }

    public void Restart() => Start_Rewind();
    public void QuitToMainMenu() => loader.LoadSceneWithTransition(WipeDirection.StartsFromLeft, "scnLevelSelect");

    public void EnterLevel(string id, bool speedTrial)
    {
        GCS.internalLevelName = id;
        GCS.speedTrialMode = speedTrial;
        GCS.checkpointNum = 0;
        PortalTravelAction(Portal.LevelSelect);
    }

    void PortalTravelAction(Portal portal)
    {
        Persistence.IncrementCount("portals");
        loader.LoadSceneWithTransition(WipeDirection.StartsFromRight, GCS.internalLevelName);
    }
}
