using UnityEngine;

public enum Portal { LevelSelect, EndOfLevel }

// A clear, a death, a restart, and the ways out of a scene.
public partial class scrController
{
    const float ExplosionSeconds = 0.5f;
    float explosionLeft;

    scrMistakesManager.EndLevelInfo SaveResult(bool isWon) => isOfficialLevel
        ? mistakesManager.Save(1, isWon, GCS.currentSpeedTrial)
        : mistakesManager.StoreCustom(scnGame.instance.levelData.song, isWon, GCS.currentSpeedTrial);

    public void OnLandOnPortal(scrPlanet planetThatWon, Portal portalDestination, string portalArguments)
    {
        bool isBest = !GCS.practiceMode && SaveResult(true).isBest;

        playerOne.responsive = false;
        if (KeepsProgress)
            Persistence.DeleteSavedProgress();
#if !NO_ACHIEVEMENTS
        Persistence.GiveAchievements();
#endif
        ChangeState(States.Won);
        Cleared?.Invoke();
        Report.Line("cleared {0} best={1}", Report.Totals, isBest);
    }

    void Won_Update()
    {
        if (!editor && RDInput.GetMain(ButtonState.WentDown) > 0)
            PortalTravelAction(Portal.EndOfLevel);
    }

    public void PortalTravelAction(Portal destination)
    {
        Persistence.Save();
        QuitToMainMenu();
    }

    public void SaveProgress()
    {
        if (KeepsProgress && GCS.checkpointNum > 0)
            scrMistakesManager.SaveCheckpointProgress();
        Persistence.Save();
    }

    public void FailAction()
    {
        SaveProgress();
        ChangeState(States.Fail);
        conductor.song.Stop();
        explosionLeft = ExplosionSeconds;
        if (GCS.checkpointNum > 0 || GCS.practiceMode)
            checkpointsUsed++;
    }

    void Fail_Update()
    {
        if ((explosionLeft -= Time.unscaledDeltaTime) <= 0)
            Fail2Action();
    }

    public void Fail2Action()
    {
        ChangeState(States.Fail2);
        SaveResult(false);
        Report.Line("died {0}", currFloor.seqID);
    }

    void Fail2_Update()
    {
        if (RDInput.GetMain(ButtonState.WentDown) == 0)
            return;

        if (scnGame.instance) {
            scnGame.instance.MakeFloors();
            Awake_Rewind();
            StartCoroutine(WaitForStartCo());
        } else
            Restart();
    }

    public void Restart(bool fromBeginning = false)
    {
        if (fromBeginning) {
            GCS.checkpointNum = 0;
            Persistence.DeleteSavedProgress();
        }

        loader.LoadSceneWithTransition(WipeDirection.StartsFromRight, sceneName);
    }

    public void QuitToMainMenu()
    {
        loader.LoadSceneWithTransition(WipeDirection.StartsFromRight, GCS.customLevelPaths != null ? "scnCLS" : "scnLevelSelect");
        GCS.currentSpeedTrial = 1;
    }

    // A level of a numbered world is a scene of its own; scnGame loads the others.
    public void EnterLevel(string worldAndLevel, bool speedTrial = false)
    {
        bool isScene = char.IsDigit(worldAndLevel[0]);

        GCS.speedTrialMode = speedTrial;
        GCS.nextSpeedRun = speedTrial ? 1.1f : 1;
        GCS.practiceMode = false;
        GCS.customLevelPaths = null;
        GCS.internalLevelName = isScene ? null : worldAndLevel;
        loader.LoadSceneWithTransition(WipeDirection.StartsFromRight, isScene ? worldAndLevel : "scnGame");
    }
}
