using System;
using System.IO;
using System.Linq;
using System.Threading;
using UnityEngine;

// What the tests can have the game's user do. README.md describes each.
class Commands : ADOBase
{
    static readonly string[] clicks = { "play", "edit", "official", "menu", "restart", "play-in-editor", "select" };
    static int startFloor;
    static bool wantsAuto;

    // Nobody can click through a wipe.
    public static bool WaitsForWipe(string line) => clicks.Contains(line.Split(' ')[0]);

    static T Named<T>(string name) => (T)Enum.Parse(typeof(T), name);

    public static void Obey(string line)
    {
        string[] words = (line + " ").Split(new[] { ' ' }, 2);
        string command = words[0], argument = words[1].Trim(), answer = Report.Answer(command);

        if (answer != null)
            Report.Line("{0} {1}", command, answer);
        else if (!Navigate(command, argument) && !SetOption(command, argument) && !Steer(command, argument) && !SetEngine(command, argument))
            throw new ArgumentException("No such command: " + command);
    }

    static void PrepareLevel()
    {
        GCS.checkpointNum = startFloor;
        if (startFloor > 0)
            GCS.previousScene = GCS.sceneToLoad;
        if (wantsAuto)
            Session.ObeyWhen("loaded", "auto true");
    }

    static bool Navigate(string command, string argument)
    {
        switch (command) {
        case "play":
            GCS.internalLevelName = null;
            GCS.customLevelPaths = new[] { argument };
            loader.LoadSceneWithTransition(WipeDirection.StartsFromRight, "scnGame");
            PrepareLevel();
            break;
        case "edit":
            scnEditor.levelToOpenOnLoad = argument;
            loader.LoadSceneWithTransition(WipeDirection.StartsFromRight, "scnEditor");
            PrepareLevel();
            break;
        case "official":
            float speed = GCS.nextSpeedRun;

            controller.EnterLevel(argument, GCS.speedTrialMode);
            GCS.nextSpeedRun = speed;
            PrepareLevel();
            break;
        case "play-in-editor":
            if (RDInput.holdingControl = float.Parse(argument) != 1)
                Persistence.shortcutPlaySpeed = (int)Math.Round(float.Parse(argument) * 100);
            editor.Play();
            RDInput.holdingControl = false;
            break;
        case "select": editor.SelectFloor(lm.listFloors[int.Parse(argument)]); break;
        case "stop-in-editor": editor.SwitchToEditMode(); break;
        case "change-level": editor.unsavedChanges = true; break;
        case "save-level": editor.SaveLevel(); break;
        case "export": scnEditor.Export(argument); break;
        case "decode": Report.Line("chart {0}", Json.Write(Json.Parse(File.ReadAllText(argument)))); break;
        case "menu": controller.QuitToMainMenu(); break;
        case "restart": controller.Restart(argument == "all"); break;
        case "pause": controller.paused = bool.Parse(argument); break;
        case "quit": Session.HasQuit = true; break;
        default: return false;
        }

        return true;
    }

    static void Practise(string[] words)
    {
        GCS.practiceMode = true;
        GCS.speedTrialMode = false;
        startFloor = int.Parse(words[0]);
        GCS.practiceLength = int.Parse(words[1]);
        GCS.currentSpeedTrial = GCS.nextSpeedRun = float.Parse(words[2]);
        scrController.checkpointsUsed = 1;
    }

    static bool SetOption(string command, string argument)
    {
        switch (command) {
        case "trial": GCS.speedTrialMode = (GCS.nextSpeedRun = float.Parse(argument)) != 1; break;
        case "speed": GCS.nextSpeedRun = float.Parse(argument); break;
        case "from": GCS.checkpointNum = startFloor = int.Parse(argument); break;
        case "practice": Practise(argument.Split(' ')); break;
        case "difficulty": GCS.difficulty = Named<Difficulty>(argument); break;
        case "limit": GCS.hitMarginLimit = Named<HitMarginLimit>(argument); break;
        case "holds": Persistence.holdBehavior = Named<HoldBehavior>(argument); break;
        case "multi-taps": Persistence.multiTapTileBehavior = Named<MultitapTileBehavior>(argument); break;
#if !R148
        case "competitive": Persistence.enableCompetitiveMode = bool.Parse(argument); break;
#endif
        case "no-fail": GCS.useNoFail = bool.Parse(argument); break;
        case "auto": RDC.auto = wantsAuto = bool.Parse(argument); break;
        case "async": AsyncInputManager.isActive = bool.Parse(argument); break;
        case "co-op": scrPlayerManager.playerCount = bool.Parse(argument) ? 2 : 1; break;
        case "calibration": scrConductor.Calibration = float.Parse(argument); break;
        case "change-setting":
            Persistence.musicVolume = int.Parse(argument);
            Persistence.Save();
            break;
        case "save-preferences": Persistence.generalPrefs.Save(); break;
        case "mod-plays": Session.Spectre.GetField("is_playing").SetValue(null, true); break;
        default: return false;
        }

        return true;
    }

    static bool Steer(string command, string argument)
    {
        string[] words = argument.Split(new[] { ' ' }, 2);

        switch (command) {
        case "robot": Robot.IsPlaying = bool.Parse(argument); break;
        case "errors": Robot.ErrorsMs = argument.Split(' ').Select(double.Parse).ToArray(); break;
        case "miss": Robot.MissFloor = int.Parse(argument); break;
        case "early":
            Robot.EarlyFloor = int.Parse(words[0]);
            Robot.EarlyPresses = words.Length > 1 ? int.Parse(words[1]) : 1;
            break;
        case "roam": Robot.MovesPerGrid = int.Parse(argument); break;
        case "tap": Robot.KeyToTap = Named<KeyCode>(argument); break;
        case "swallow": scrPlayer.PressesToSwallow = int.Parse(argument); break;

        case "fps": Session.FramesPerSecond = int.Parse(argument); break;
        case "pace": Session.IsPaced = true; break;
        case "halt": Session.HaltFloor = int.Parse(argument); Session.IsHalted = false; break;
        case "hold-time": Session.IsTimeHeld = bool.Parse(argument); break;
        case "soak": Session.SoakFrames = int.Parse(argument); break;
        case "at": Session.ObeyAt(int.Parse(words[0]), words[1]); break;
        case "when": Session.ObeyWhen(words[0], words[1]); break;
        case "say": Report.Line("{0}", argument); break;
        case "freeze": Report.Line("frozen"); Thread.Sleep(Timeout.Infinite); break;
        case "collect": GC.Collect(); break;
        default: return false;
        }

        return true;
    }

    static bool SetEngine(string command, string argument)
    {
        switch (command) {
        case "focus": Application.isFocused = bool.Parse(argument); break;
        case "window": Screen.width = int.Parse(argument.Split('x')[0]); Screen.height = int.Parse(argument.Split('x')[1]); break;
        case "direct3d": SystemInfo.graphicsUVStartsAtTop = true; break;
        case "max-texture": SystemInfo.maxTextureSize = int.Parse(argument); break;
        case "sample-rate": AudioRenderer.SetSampleRate(AudioSettings.outputSampleRate = int.Parse(argument)); break;
        case "surround": AudioSettings.speakerMode = AudioSpeakerMode.Mode5point1; break;
        case "volume": AudioListener.volume = float.Parse(argument); break;
        case "pause-sound": AudioListener.pause = true; break;
        case "kill-sound": AudioRenderer.IsDead = true; AudioRenderer.FailingStarts = int.Parse(argument); break;
        default: return false;
        }

        return true;
    }
}
