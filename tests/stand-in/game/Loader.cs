using ADOFAI;
using UnityEngine;

public enum WipeDirection { StartsFromLeft, StartsFromRight }

// Changes scenes behind a wipe.
public class scrLoader : ADOBase
{
    const float WipeSeconds = 0.3f;
    const int BlackFrames = 4;
    float wipeLeft;
    int loadFrame;
    string menuToAnnounce;

    internal enum Wipes { None, Closing, Black, Opening }

    public static scrLoader instance;

    internal static string Scene;
    internal Wipes Wipe;

    internal static bool IsMenu(string scene) => scene == "scnLevelSelect" || scene == "scnCLS";

    public void LoadSceneWithTransition(WipeDirection direction, string scene = null)
    {
        GCS.sceneToLoad = scene ?? GCS.sceneToLoad;
        if (Wipe == Wipes.Opening)
            Report.Line("lost-request {0}", GCS.sceneToLoad);
        else if (Wipe != Wipes.Closing)
            BeginWipe(Wipes.Closing, "closing");
    }

    public void LoadScene(string scene)
    {
        Wipe = Wipes.Black;
        loadFrame = Time.frameCount + 1;
        PlayerLoop.LoadScene(() => Build(scene));
    }

    void BeginWipe(Wipes wipe, string word)
    {
        Wipe = wipe;
        wipeLeft = WipeSeconds;
        Report.Line(word);
    }

    void Update()
    {
        Persistence.WriteIfDue(Time.unscaledTimeAsDouble);
        wipeLeft -= Time.unscaledDeltaTime;

        if (Wipe == Wipes.Closing && wipeLeft <= 0)
            LoadScene(GCS.sceneToLoad);
        else if (Wipe == Wipes.Black && Time.frameCount - loadFrame >= BlackFrames && !(isScnGame && scnGame.instance.isLoading))
            BeginWipe(Wipes.Opening, "opening");
        else if (Wipe == Wipes.Opening && wipeLeft <= 0) {
            Wipe = Wipes.None;
            Report.Line("opened");
            AnnounceMenu();
        }
    }

    // Once it takes requests, or is left before that.
    void AnnounceMenu()
    {
        if (menuToAnnounce != null)
            Report.Line("menu {0}", menuToAnnounce);
        menuToAnnounce = null;
    }

    void Build(string scene)
    {
        AnnounceMenu();
        Scene = scene;
        Report.Line("scene {0}", scene);
        AddPlayers(!IsMenu(scene));
        scrCamera.instance = PlayerLoop.Add(new scrCamera());

        if (IsMenu(scene)) {
            menuToAnnounce = scene;
            controller.chosenPlanet.currfloor = PlayerLoop.Add(new scrFloor());
            return;
        }

        scrLevelMaker.instance = PlayerLoop.Add(new scrLevelMaker());
        if (scene == "scnEditor")
            scnEditor.instance = PlayerLoop.Add(new scnEditor());
        if (scene == "scnEditor" || scene == "scnGame")
            scnGame.instance = PlayerLoop.Add(new scnGame());
        else
            BuildOfficialLevel(LevelData.Load("Official/" + scene));
    }

    static void AddPlayers(bool isLevel)
    {
        scrConductor.instance = new scrConductor();
        scrController.instance = new scrController { gameworld = isLevel };
        scrPlayerManager.instance = PlayerLoop.Add(new scrPlayerManager());

        PlanetarySystem planets = PlayerLoop.Add(controller.playerOne.planetarySystem);
        planets.chosenPlanet = planets.allPlanets[0];

        if (!Switches.IsOn("conductor-last"))
            PlayerLoop.Add(conductor);
        if (!Switches.IsOn("planet-before-controller"))
            PlayerLoop.Add(controller);
        foreach (scrPlanet planet in planets.allPlanets)
            PlayerLoop.Add(planet);
        if (Switches.IsOn("planet-before-controller"))
            PlayerLoop.Add(controller);
        if (Switches.IsOn("conductor-last"))
            PlayerLoop.Add(conductor);
        PlayerLoop.Add(controller.playerOne);
    }

    // The real scene has its floors built in. Here they come from a chart that nothing keeps.
    static void BuildOfficialLevel(LevelData data)
    {
        lm.MakeLevel(data);
        conductor.bpm = data.bpm;
        conductor.countdownTicks = data.countdownTicks;
        conductor.addoffset = data.offset / 1000.0;
        conductor.song.pitch = data.pitch / 100f;
    }
}
