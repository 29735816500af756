using System;
using System.Collections.Concurrent;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading;
using UnityEngine;

// Runs the frames and takes the tests' commands, one a line. The clock is virtual: frames follow
// each other at once, so a test's outcome does not depend on the machine's load.
public class Session : ADOBase
{
    const string ModPath = "Mods/SpectreReplay/SpectreReplay.dll";
    static readonly ConcurrentQueue<string> commands = new ConcurrentQueue<string>();
    static int framesPerSecond = 60, haltFloor = -1, soakFrames, scheduledFloor;
    static string scheduled;
    static bool isHalted, isPaced, hasQuit;
    static Type mod;

    static void Main()
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        Console.OutputEncoding = new System.Text.UTF8Encoding(false);
        new Thread(ReadCommands) { IsBackground = true }.Start();
        SkyHook.SkyHookManager.KeyUpdated.Listeners += key => {
            AsyncInputManager.keyQueue.Enqueue(key);
            if (!Robot.IsPlaying && key.Type == SkyHook.EventType.KeyPressed)
                Console.WriteLine("async {0}", SkyHook.SkyHookKeyMapper.SkyHookKeyToUnityKey(key.Label));
        };
        if (File.Exists(ModPath))
            mod = Assembly.LoadFile(Path.GetFullPath(ModPath)).GetType("SpectreReplay.SpectreState");
        mod?.GetMethod("Load").Invoke(null, null);

        PlayerLoop.Draw = scrCamera.Draw;
        PlayerLoop.Add(new Robot());
        loader = PlayerLoop.Add(new scrLoader());
        scrLoader.Load("scnLevelSelect");

        while (!hasQuit)
            RunFrame();
        Persistence.Save();
    }

    static void ReadCommands()
    {
        var input = new StreamReader(Console.OpenStandardInput());

        for (string line; (line = input.ReadLine()) != null;)
            commands.Enqueue(line);
        commands.Enqueue("quit");
    }

    static void RunFrame()
    {
        bool isInPlay = controller.state >= States.Countdown && controller.state <= States.PlayerControl;

        if (isInPlay && !isHalted && haltFloor >= 0 && controller.currFloor.seqID >= haltFloor) {
            isHalted = true;
            Console.WriteLine("halted");
        }

        PlayerLoop.RunFrame(isHalted ? 0 : 1.0 / framesPerSecond);
        foreach (KeyCode key in RDInput.MainKeys)
            if (!Robot.IsPlaying && Input.GetKeyDown(key))
                Console.WriteLine("sync {0}", key);

        if (soakFrames > 0 && isInPlay)
            Soak();
        else if (isPaced || isHalted || !isInPlay)
            Thread.Sleep(isPaced ? 1000 / framesPerSecond : 1);
    }

    // Reports the time per frame and the resident memory after each tenth of the frames.
    static void Soak()
    {
        for (int part = 0; part < 10; part++) {
            Stopwatch watch = Stopwatch.StartNew();

            for (int i = 0; i < soakFrames / 10; i++)
                PlayerLoop.RunFrame(1.0 / framesPerSecond);
            Console.WriteLine("soak {0} {1}", watch.Elapsed.TotalMilliseconds * 1e4 / soakFrames, File.ReadAllText("/proc/self/statm").Split(' ')[1]);
        }

        soakFrames = 0;
    }

    // All that a capture has to put back.
    static void DescribeEngine()
    {
        Console.WriteLine("engine {0} {1} {2} {3} {4} {5} {6} {7}", QualitySettings.vSyncCount, Application.targetFrameRate, Application.runInBackground,
                          Time.captureDeltaTime, Time.deltaTime, AudioRenderer.IsRecording, RenderTexture.CreatedCount, PlayerLoop.Coroutines.Count);
    }

    // The rest of the line is obeyed once the player is on that floor.
    static void Schedule(string argument)
    {
        string[] words = argument.Split(new[] { ' ' }, 2);

        scheduledFloor = int.Parse(words[0]);
        scheduled = words[1];
    }

    // One command a frame.
    public static void ObeyCommands()
    {
        string line;

        if (scheduled != null && controller.state >= States.PlayerControl && controller.currFloor.seqID >= scheduledFloor) {
            line = scheduled;
            scheduled = null;
        } else if (!commands.TryDequeue(out line))
            return;

        string[] words = (line + " ").Split(new[] { ' ' }, 2);
        Obey(words[0], words[1].Trim());
    }

    static void Obey(string command, string argument)
    {
        switch (command) {
        case "play":
        case "edit":
            GCS.internalLevelName = null;
            GCS.customLevelPaths = new[] { scnEditor.levelToOpenOnLoad = argument };
            loader.LoadSceneWithTransition(WipeDirection.StartsFromRight, command == "play" ? "scnGame" : "scnEditor");
            break;
        case "play-in-editor":
            GCS.editorQuickPitchedPlaying = (editor.playbackSpeed = float.Parse(argument)) != 1;
            editor.Play();
            break;
        case "official": controller.EnterLevel(argument, GCS.speedTrialMode); break;
        case "change-level": editor.unsavedChanges = true; break;
        case "menu": controller.QuitToMainMenu(); break;
        case "restart": controller.Restart(); break;
        case "quit": hasQuit = true; break;

        case "fps": framesPerSecond = int.Parse(argument); break;
        case "pace": isPaced = true; break;
        case "halt": haltFloor = int.Parse(argument); isHalted = false; break;
        case "soak": soakFrames = int.Parse(argument); break;

        case "trial": GCS.speedTrialMode = (GCS.nextSpeedRun = float.Parse(argument)) != 1; break;
        case "from": GCS.checkpointNum = int.Parse(argument); break;
        case "difficulty": GCS.difficulty = (Difficulty)Enum.Parse(typeof(Difficulty), argument); break;
        case "no-fail": GCS.useNoFail = bool.Parse(argument); break;
        case "auto": RDC.auto = bool.Parse(argument); break;
        case "async": AsyncInputManager.isActive = bool.Parse(argument); break;
        case "co-op": scrController.coopMode = bool.Parse(argument); break;
        case "focus": Application.isFocused = bool.Parse(argument); break;
        case "mod-plays": mod.GetField("is_playing").SetValue(null, true); break;
        case "pause": controller.paused = bool.Parse(argument); break;

        case "robot": Robot.IsPlaying = bool.Parse(argument); break;
        case "errors": Robot.ErrorsMs = argument.Split(' ').Select(double.Parse).ToArray(); break;
        case "miss": Robot.MissFloor = int.Parse(argument); break;
        case "early": Robot.EarlyFloor = int.Parse(argument); break;
        case "tap": Robot.KeyToTap = (KeyCode)Enum.Parse(typeof(KeyCode), argument); break;

        case "at": Schedule(argument); break;
        case "say": Console.WriteLine(argument); break;
        case "freeze": Console.WriteLine("frozen"); Thread.Sleep(Timeout.Infinite); break;
        case "window": Screen.width = int.Parse(argument.Split('x')[0]); Screen.height = int.Parse(argument.Split('x')[1]); break;
        case "direct3d": SystemInfo.graphicsUVStartsAtTop = true; break;
        case "max-texture": SystemInfo.maxTextureSize = int.Parse(argument); break;
        case "calibration": scrConductor.calibration_i = float.Parse(argument); break;
        case "sample-rate": AudioRenderer.SetSampleRate(AudioSettings.outputSampleRate = int.Parse(argument)); break;
        case "surround": AudioSettings.speakerMode = AudioSpeakerMode.Mode5point1; break;
        case "volume": AudioListener.volume = float.Parse(argument); break;
        case "pause-sound": AudioListener.pause = true; break;
        case "kill-sound": AudioRenderer.IsDead = true; AudioRenderer.FailingStarts = int.Parse(argument); break;
        case "video-clock": Console.WriteLine("video-clock {0}", scnGame.instance.videoBG.timeUpdateMode); break;
        case "engine": DescribeEngine(); break;

        case "chart": Console.WriteLine("chart {0}", scnGame.instance.levelData.Encode()); break;
        case "decode": Console.WriteLine("chart {0}", Json.Write(Json.Parse(File.ReadAllText(argument)))); break;
        case "save-level": editor.SaveLevel(); break;
        case "export": RDFile.WriteAllText(argument, scnGame.instance.levelData.Encode()); break;

        case "progress": Console.WriteLine("progress {0}", Persistence.Describe()); break;
        case "settings": Console.WriteLine("settings {0} {1} {2} {3}", GCS.difficulty, GCS.speedTrialMode, GCS.nextSpeedRun, GCS.checkpointNum); break;
        default: throw new ArgumentException(command);
        }
    }
}
