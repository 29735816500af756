using System.Collections;
using ADOFAI;

// The scene that plays a chart from a file. The editor has one too.
public class scnGame : ADOBase
{
    const int FramesBeforeLoad = 3;

    public static scnGame instance;
    public string levelPath;
    public LevelData levelData;
    public bool isLoading = true;
    public readonly UnityEngine.Video.VideoPlayer videoBG = new UnityEngine.Video.VideoPlayer();

    void Start() => StartCoroutine(Load());

    IEnumerator Load()
    {
        for (int i = 0; i < FramesBeforeLoad; i++)
            yield return null;

        levelPath = editor ? scnEditor.levelToOpenOnLoad
                  : GCS.internalLevelName != null ? "Official/" + GCS.internalLevelName
                  : GCS.customLevelPaths?[GCS.customLevelIndex];
        levelData = LevelData.Load(levelPath);
        if (levelData == null || !MakeFloors()) {
            Report.Line("load-failed");
            loader.LoadScene("scnCLS");
            yield break;
        }

        conductor.SetupConductorWithLevelData(levelData);
        conductor.Rewind();
        Report.Line("loaded {0}", sceneName);
        if (editor)
            editor.isLoading = isLoading = false;
        else
            controller.StartCoroutine(controller.WaitForStartCo());
    }

    internal bool MakeFloors()
    {
        if (!lm.MakeLevel(levelData))
            return false;

        controller.chosenPlanet.currfloor = lm.listFloors[0];
        return true;
    }
}
