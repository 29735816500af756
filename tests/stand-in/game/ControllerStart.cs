using System;
using System.Collections;
using System.Linq;
using UnityEngine;

// From a scene's first frame to the player's control.
public partial class scrController
{
    const int PromptFrames = 3, RunUpBeats = 4;
    int waitForStartCoCallCount;

    internal int StartFloor, LastFloor;
    internal bool IsAtPrompt;

    bool KeepsProgress => isOfficialLevel && levelName.EndsWith("-X") && !GCS.speedTrialMode && !GCS.practiceMode;

    void Awake()
    {
        levelName = GCS.internalLevelName ?? sceneName;
        if (GCS.previousScene != sceneName)
            GCS.checkpointNum = 0;
        GCS.previousScene = sceneName;

        if (gameworld && KeepsProgress && Persistence.GetSavedProgress().StartsWith(levelName + " "))
            scrMistakesManager.LoadCheckpointProgress();
        if (!gameworld || GCS.speedTrialMode)
            GCS.checkpointNum = 0;
        if (!gameworld || editor) {
            GCS.practiceMode = false;
            GCS.internalLevelName = null;
        }

        RDC.auto = false;
        freeroamInvulnerability = noFail = GCS.useNoFail;
        paused = editor;
        lastTimeStatsUploaded = Time.unscaledTime;
        if (gameworld && isOfficialLevel)
            Persistence.savedCurrentLevel = levelName;
        Awake_Rewind();
    }

    public void Awake_Rewind()
    {
        playerOne.Rewind();
        gameworld = !scrLoader.IsMenu(sceneName);
        freeroamUpTime = curFreeRoamSection = 0;
        IsAtPrompt = false;
        ChangeState(States.Start);
    }

    void Start()
    {
        if (editor)
            return;

        if (gameworld && !GCS.practiceMode)
            GCS.currentSpeedTrial = GCS.nextSpeedRun;
        if (GCS.checkpointNum == 0) {
            mistakesManager.Reset();
            checkpointsUsed = 0;
        }

        mistakesManager.RevertToLastCheckpoint();
        if (!gameworld)
            Start_Rewind();
        else if (!isScnGame) {
            conductor.song.pitch *= GCS.currentSpeedTrial;
            Report.Line("loaded {0}", sceneName);
            StartCoroutine(WaitForStartCo());
        }
    }

    public IEnumerator WaitForStartCo()
    {
        int call = ++waitForStartCoCallCount;

        playerOne.StartOn(lm.listFloors[0]);
        for (int i = 0; i < PromptFrames; i++)
            yield return null;
        if (isScnGame)
            scnGame.instance.isLoading = false;

        if (!editor) {
            IsAtPrompt = true;
            Report.Line("prompt");
            while (call == waitForStartCoCallCount && !playerManager.AnyValidInputWasTriggered())
                yield return null;
        }

        if (call != waitForStartCoCallCount)
            yield break;

        IsAtPrompt = false;
        conductor.Rewind();
        conductor.Start();
        Start_Rewind();
        Persistence.IncrementAttempts();
    }

    public void Start_Rewind(int _currentSeqID = -1)
    {
        if (_currentSeqID != -1)
            GCS.checkpointNum = _currentSeqID;

        if (gameworld) {
            playerOne.StartOn(lm.listFloors[currentSeqID = 0]);
            mistakesManager.RevertToLastCheckpoint();
            conductor.StartMusic(OnMusicScheduled);
        }

        Rewound?.Invoke();
    }

    void OnMusicScheduled()
    {
        scrFloor floor = lm.listFloors[Math.Max(0, Math.Min(GCS.checkpointNum, lm.listFloors.Count - 2))];

        while (floor.freeroam)
            floor = floor.prevfloor;

        currentSeqID = StartFloor = floor.seqID;
        LastFloor = Math.Min(GCS.practiceMode ? StartFloor + GCS.practiceLength : int.MaxValue, lm.listFloors.Count - 1);
        curFreeRoamSection = lm.listFreeroamStartTiles.Count(start => start.seqID < StartFloor);
        playerOne.StartOn(floor);
        conductor.ScrubMusicToTime(StartFloor == 0 ? -1 - conductor.addoffset : floor.entryTime - RunUpBeats * conductor.crotchetAtStart / floor.speed);
        chosenPlanet.Update_RefreshAngles();
        ChangeState(StartFloor == 0 ? States.Countdown : States.Checkpoint);
        Report.Line("started {0} {1} {2}", StartFloor, conductor.song.pitch, GCS.difficulty);
    }

    // The first tick sounds at time zero.
    void Countdown_Update() => GiveControlAt((conductor.countdownTicks - 1) * conductor.crotchetAtStart / lm.listFloors[0].speed);
    void Checkpoint_Update() => GiveControlAt(lm.listFloors[StartFloor].entryTime);

    void GiveControlAt(double songTime)
    {
        if (conductor.songposition_minusi >= songTime)
            ChangeState(States.PlayerControl);
    }
}
