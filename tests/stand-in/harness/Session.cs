using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Reflection;
using System.Threading;
using SkyHook;
using UnityEngine;

// Runs the frames and times the tests' commands. The clock is virtual: frames follow each other at
// once, so a test's outcome does not depend on the machine's load.
class Session : ADOBase
{
    const string SpectrePath = "Mods/SpectreReplay/SpectreReplay.dll";
    static readonly ConcurrentQueue<string> typed = new ConcurrentQueue<string>();
    static readonly List<Tuple<string, string>> triggers = new List<Tuple<string, string>>();
    static int scheduledFloor;
    static string scheduled;

    public static int FramesPerSecond = 60, HaltFloor = -1, SoakFrames;
    public static bool IsHalted, IsTimeHeld, IsPaced, HasQuit;
    public static Type Spectre;

    static bool IsInPlay => controller && controller.state >= States.Countdown && controller.state <= States.PlayerControl;

    static void Main()
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        Console.OutputEncoding = new System.Text.UTF8Encoding(false);
        new Thread(ReadCommands) { IsBackground = true }.Start();
        Report.Said = PullTriggers;
        AsyncInputManager.Drained = Robot.ActAsynchronously;
        SkyHookManager.KeyUpdated.Listeners += AsyncInputManager.Enqueue;
        SkyHookManager.KeyUpdated.Listeners += key => {
            if (!Robot.IsPlaying && key.Type == EventType.KeyPressed)
                Console.WriteLine("async {0}", SkyHookKeyMapper.SkyHookKeyToUnityKey(key.Label));
        };
        if (File.Exists(SpectrePath))
            Spectre = Assembly.LoadFile(Path.GetFullPath(SpectrePath)).GetType("SpectreReplay.SpectreState");
        Spectre?.GetMethod("Load").Invoke(null, null);

        Persistence.GrantAchievements();
        PlayerLoop.Draw = scrCamera.Draw;
        PlayerLoop.AddLasting(new Session());
        PlayerLoop.AddLasting(new Robot());
        scrLoader.instance = PlayerLoop.AddLasting(new scrLoader());
        loader.LoadScene("scnLevelSelect");
        PlayerLoop.Started?.Invoke();

        while (!HasQuit)
            RunFrame();
        Persistence.WriteIfDue(double.PositiveInfinity);
    }

    static void ReadCommands()
    {
        var input = new StreamReader(Console.OpenStandardInput());

        for (string line; (line = input.ReadLine()) != null;)
            typed.Enqueue(line);
        typed.Enqueue("quit");
    }

    static void RunFrame()
    {
        bool isInPlay = IsInPlay;
        double seconds = IsTimeHeld ? 0 : 1.0 / FramesPerSecond;

        if (isInPlay && !IsHalted && HaltFloor >= 0 && controller.currFloor.seqID >= HaltFloor) {
            IsHalted = true;
            Report.Line("halted");
        }

        PlayerLoop.RunFrame(IsHalted ? 0 : seconds, seconds);
        foreach (KeyCode key in RDInput.MainKeys)
            if (!Robot.IsPlaying && Input.GetKeyDown(key))
                Report.Line("sync {0}", key);

        if (SoakFrames > 0 && isInPlay)
            Soak(seconds);
        else if (IsPaced || IsHalted || IsTimeHeld || !isInPlay)
            Thread.Sleep(IsPaced ? 1000 / FramesPerSecond : 1);
    }

    // Reports the time per frame and the resident memory after each tenth of the frames.
    static void Soak(double seconds)
    {
        for (int part = 0; part < 10; part++) {
            Stopwatch watch = Stopwatch.StartNew();

            for (int i = 0; i < SoakFrames / 10; i++)
                PlayerLoop.RunFrame(seconds, seconds);
            Report.Line("soak {0} {1}", watch.Elapsed.TotalMilliseconds * 1e4 / SoakFrames, File.ReadAllText("/proc/self/statm").Split(' ')[1]);
        }

        SoakFrames = 0;
    }

    public static void ObeyAt(int floor, string command)
    {
        scheduledFloor = floor;
        scheduled = command;
    }

    public static void ObeyWhen(string word, string command) => triggers.Add(Tuple.Create(word, command));

    static void PullTriggers(string line)
    {
        Tuple<string, string> trigger;

        while ((trigger = triggers.Find(candidate => line.Split(' ')[0] == candidate.Item1)) != null) {
            triggers.Remove(trigger);
            Commands.Obey(trigger.Item2);
        }
    }

    // One command a frame.
    void Update()
    {
        string line;

        if (scheduled != null && controller.state >= States.PlayerControl && controller.currFloor.seqID >= scheduledFloor) {
            line = scheduled;
            scheduled = null;
            Commands.Obey(line);
        } else if (typed.TryPeek(out line) && (loader.Wipe == scrLoader.Wipes.None || !Commands.WaitsForWipe(line))) {
            typed.TryDequeue(out line);
            Commands.Obey(line);
        }
    }
}
