using System.IO;
using UnityEngine;

public class scnEditor : ADOBase
{
    const float BackupSeconds = 30;
    int selected;
    float sinceBackup;

    public static scnEditor instance;
    public static string levelToOpenOnLoad;
    public float playbackSpeed = 1;
    public bool isLoading = true;

    public bool unsavedChanges { get; set; }

    void Start()
    {
        GCS.difficulty = Difficulty.Normal;
        SwitchToEditMode();
    }

    void Update()
    {
        if (!unsavedChanges || (sinceBackup += Time.unscaledDeltaTime) < BackupSeconds)
            return;

        sinceBackup = 0;
        Export(Path.Combine(Path.GetDirectoryName(customLevel.levelPath), "backup.adofai"));
        Report.Line("backed-up");
    }

    protected override void OnDestroyed()
    {
        if (Switches.IsOn("editor-instance-cleared"))
            instance = null;
    }

    internal static void Export(string path) => RDFile.WriteAllText(path, customLevel.levelData.Encode(), System.Text.Encoding.UTF8);

    public void SelectFloor(scrFloor floor, bool cameraJump = true) => selected = floor.seqID;

    public void SaveLevel()
    {
        Export(customLevel.levelPath);
        unsavedChanges = false;
    }

    public void Play()
    {
        playbackSpeed = RDInput.holdingControl ? Persistence.shortcutPlaySpeed / 100f : 1;
        GCS.editorQuickPitchedPlaying = RDInput.holdingControl;
        customLevel.MakeFloors();
        conductor.SetupConductorWithLevelData(customLevel.levelData);
        conductor.Rewind();
        conductor.Start();
        controller.paused = false;
        controller.Awake_Rewind();
        controller.Start_Rewind(selected);
    }

    public void SwitchToEditMode(bool clsToEditor = false)
    {
        GCS.speedTrialMode = GCS.practiceMode = GCS.editorQuickPitchedPlaying = false;
        GCS.currentSpeedTrial = 1;
        conductor.Rewind();
        controller.paused = true;
        controller.Awake_Rewind();
        if (!Switches.IsOn("editor-keeps-totals")) {
            controller.mistakesManager.Reset();
            scrController.checkpointsUsed = 0;
        }
    }
}
