using System;
using System.Runtime.CompilerServices;
using UnityEngine;

public enum States { None, Start, Countdown, Checkpoint, PlayerControl, Fail, Fail2, Won }

public class StateBehaviour : ADOBase
{
    public States state { get; private set; }

    public void ChangeState(States next) => state = next;
}

// A frame of play. ControllerStart.cs and ControllerEnd.cs have what comes before and after.
public partial class scrController : StateBehaviour
{
    const float UploadSeconds = 120;
    static readonly Action<ulong> simulate = tick => controller.ProcessKeyInputs(tick);
    float freeroamUpTime, lastTimeStatsUploaded;

    // Where other mods would patch.
    public static event Action Rewound, Cleared;

    public static scrController instance;
    public static int checkpointsUsed;
    public bool gameworld, noFail, noFailInfiniteMargin, multipressPenalty, freeroamInvulnerability;
    public int curFreeRoamSection, currentSeqID, maximumUsedKeys = 2;
    public string levelName;

    public static bool coopMode => scrPlayerManager.playerCount > 1;
    public scrPlayer playerOne => playerManager.players[0];
    public scrPlanet chosenPlanet => playerOne.planetarySystem.chosenPlanet;
    public scrFloor currFloor => chosenPlanet.currfloor;
    public scrMistakesManager mistakesManager => playerManager.mistakesManager;
    public bool paused { get; set; }

    void Update()
    {
        CountPlayTime();
        if (AsyncInputManager.isActive)
            UpdateInput();

        switch (state) {
        case States.Countdown: Countdown_Update(); break;
        case States.Checkpoint: Checkpoint_Update(); break;
        case States.PlayerControl: PlayerControl_Update(); break;
        case States.Fail: Fail_Update(); break;
        case States.Fail2: Fail2_Update(); break;
        case States.Won: Won_Update(); break;
        }
    }

    void CountPlayTime()
    {
        if (state == States.PlayerControl && editor)
            Analytics.editorPlayingTime += Time.deltaTime;
        else if (state == States.PlayerControl && isOfficialLevel)
            Analytics.OfficialLevelsTime += Time.deltaTime;
        else if (state == States.PlayerControl)
            Analytics.customLevelsTime += Time.deltaTime;

        if (Time.unscaledTime - lastTimeStatsUploaded >= UploadSeconds) {
            lastTimeStatsUploaded = Time.unscaledTime;
            Analytics.UploadStatsToSteam();
        }
    }

    // Harmony keeps a method that it patches from being inlined.
    [MethodImpl(MethodImplOptions.NoInlining)]
    public void UpdateInput() => AsyncInputManager.ProcessKeys(simulate);

    public void ProcessKeyInputs(ulong eventTick)
    {
        if (state == States.PlayerControl)
            playerOne.Simulated_PlayerControl_Update(eventTick);
    }

    void PlayerControl_Update()
    {
        if (paused)
            return;

        if (!AsyncInputManager.isActive)
            playerOne.Simulated_PlayerControl_Update();
        playerOne.UpdateLockInput();
        UpdateFreeroam();
    }

    internal static double EndOfFreeroam(scrFloor floor) => floor.nextfloor.entryTime - floor.freeroamEndEarlyBeats * conductor.crotchetAtStart / floor.speed;

    public void UpdateFreeroam()
    {
        if (curFreeRoamSection >= lm.listFreeroamStartTiles.Count)
            return;

        scrFloor floor = lm.listFreeroamStartTiles[curFreeRoamSection];
        freeroamUpTime += Time.deltaTime;
        if (freeroamUpTime <= 0.1f || conductor.songposition_minusi <= EndOfFreeroam(floor))
            return;

        // The section ends on time even for a planet that has not reached it, and then never lets that one go.
        if (currFloor.Grid == floor.Grid) {
            playerOne.LockInput((float)((floor.freeroamEndEarlyBeats - 0.8) * conductor.crotchetAtStart / floor.speed));
            playerOne.lastHit = EndOfFreeroam(floor);
            chosenPlanet.AimAtNextFloor(floor.freeroamEndEarlyBeats * Math.PI);
            chosenPlanet.Update_RefreshAngles();
            gameworld = true;
        }

        curFreeRoamSection++;
    }

    internal void ReachCheckpoint(int floor)
    {
        if (GCS.speedTrialMode || GCS.practiceMode || GCS.hitMarginLimit == HitMarginLimit.PurePerfectOnly || floor <= GCS.checkpointNum)
            return;

        GCS.checkpointNum = floor;
        playerOne.marginTracker.MarkCheckpoint();
    }
}
