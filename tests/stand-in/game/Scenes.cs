using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using UnityEngine;

public enum WipeDirection { StartsFromLeft, StartsFromRight }

public class ADOBase : MonoBehaviour
{
    public static scrController controller { get; internal set; }
    public static scrConductor conductor { get; internal set; }
    public static scrLevelMaker lm { get; internal set; }
    public static scrLoader loader { get; internal set; }
    public static scnEditor editor { get; internal set; }
    public static string sceneName { get; internal set; }
    public static bool isOfficialLevel => GCS.internalLevelName != null;
}

public class scrLoader : ADOBase
{
    const int TransitionFrames = 20, LastingBehaviours = 2;
    int framesLeft;

    // A real game has coroutines of its own, and so knows the interface.
    public IEnumerator Wait()
    {
        yield return null;
    }

    public void LoadSceneWithTransition(WipeDirection direction, string scene)
    {
        GCS.sceneToLoad = scene;
        framesLeft = TransitionFrames;
    }

    void Update()
    {
        if (framesLeft > 0 && --framesLeft == 0)
            Load(GCS.sceneToLoad);
    }

    public static void Load(string scene)
    {
        PlayerLoop.KeepFirst(LastingBehaviours);
        sceneName = scene;
        lm = new scrLevelMaker();
        conductor = PlayerLoop.Add(new scrConductor());
        controller = PlayerLoop.Add(new scrController { gameworld = scene != "scnLevelSelect" });
        controller.chosenPlanet = PlayerLoop.Add(new scrPlanet());
        scrCamera.instance = PlayerLoop.Add(new scrCamera());
        editor = scene == "scnEditor" ? PlayerLoop.Add(new scnEditor()) : null;
        scnGame.instance = controller.gameworld ? PlayerLoop.Add(new scnGame()) : null;

        if (!controller.gameworld) {
            controller.Start_Rewind();
            Console.WriteLine("menu");
        }
    }
}

public class scnGame : ADOBase
{
    const int LoadingFrames = 30;
    int frames;

    public static scnGame instance;
    public string levelPath;
    public ADOFAI.LevelData levelData;
    public bool isLoading = true;
    public readonly UnityEngine.Video.VideoPlayer videoBG = new UnityEngine.Video.VideoPlayer();

    static ADOFAI.LevelData Decode(string path)
    {
        var data = new ADOFAI.LevelData();
        ADOFAI.LoadResult result;

        data.Decode((Dictionary<string, object>)Json.Parse(File.ReadAllText(path)), out result);
        return data;
    }

    void Update()
    {
        if (!isLoading || ++frames < LoadingFrames)
            return;

        levelPath = editor != null ? scnEditor.levelToOpenOnLoad
                  : isOfficialLevel ? "Official/" + GCS.internalLevelName
                  : GCS.customLevelPaths[GCS.customLevelIndex];
        levelData = Decode(levelPath);
        lm.MakeLevel(levelData);
        conductor.bpm = levelData.bpm;
        GCS.currentSpeedTrial = GCS.nextSpeedRun;
        conductor.song.pitch = levelData.pitch / 100f * (GCS.speedTrialMode ? GCS.currentSpeedTrial : 1);
        isLoading = false;

        // The game rewinds more than once for one start.
        for (int i = 0; i < 2 && editor == null; i++)
            controller.Start_Rewind();
        Console.WriteLine("loaded {0}", sceneName);
    }
}

public class scnEditor : ADOBase
{
    int selected;

    public static string levelToOpenOnLoad;
    public float playbackSpeed = 1;
    public bool isLoading = true, unsavedChanges;

    public void SelectFloor(scrFloor floor, bool moveCamera) => selected = floor.seqID;
    public void SwitchToEditMode(bool clearSelection) => controller.state = States.None;

    public void SaveLevel()
    {
        File.WriteAllText(scnGame.instance.levelPath, scnGame.instance.levelData.Encode());
        unsavedChanges = false;
    }

    public void Play()
    {
        conductor.song.pitch = scnGame.instance.levelData.pitch / 100f * (GCS.editorQuickPitchedPlaying ? playbackSpeed : 1);
        controller.Start_Rewind(selected);
    }

    void Update() => isLoading = scnGame.instance.isLoading;
}

public static class scrHitTextManager
{
    public static int LastFrame = -1;

    public static void ShowHitText() => LastFrame = Time.frameCount;
}

public class scrCamera : ADOBase
{
    readonly RenderTexture own = new RenderTexture(Screen.width, Screen.height, 24);

    public static scrCamera instance;
    public readonly Camera Bgcamstatic = new Camera(), BGcam = new Camera(), camobj = new Camera();

    public bool HasOwnTarget => camobj.targetTexture == own;

    // A target that someone else set lasts one frame.
    void Update() => Bgcamstatic.targetTexture = BGcam.targetTexture = camobj.targetTexture = own;

    // Like the game's effects, it goes by the song, by other clocks, and by chance.
    public static void Draw()
    {
        if (Time.captureDeltaTime == 0)
            return;

        Screen.Shown = new Picture {
            number = Time.frameCount - conductor.startFrame,
            songMilliseconds = (int)Math.Round(conductor.songposition_minusi * 1000),
            clockMilliseconds = (int)Math.Round((Time.realtimeSinceStartupAsDouble + Time.time) * 1000),
            chance = (int)(UnityEngine.Random.value * 1000000),
            hasHitText = scrHitTextManager.LastFrame == Time.frameCount ? 1 : 0,
        };

        if (instance.Bgcamstatic.targetTexture == instance.camobj.targetTexture && instance.BGcam.targetTexture == instance.camobj.targetTexture)
            instance.camobj.targetTexture?.Paint(Screen.Shown, false);
        Screen.Shown.hasInterface = 1;
    }
}
