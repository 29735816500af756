using System;
using System.Collections;
using ADOFAI;
using UnityEngine;

public class scrConductor : ADOBase
{
    const int SchedulingFrames = 3;
    // A new level begins with the time of the last.
    static double songTime = 1000;
    double reportedDspTime;
    int starts;

    public static scrConductor instance;
    public static float calibration_i => Calibration;
    public float bpm = 100;
    public int countdownTicks;
    public double crotchetAtStart, dspTime, dspTimeSong = double.NaN, addoffset;
    public readonly AudioSource song = new AudioSource();

    internal static float Calibration = 0.03f;
    internal int StartFrame;

    public double songposition_minusi => songTime;

    public void SetupConductorWithLevelData(LevelData data)
    {
        bpm = data.bpm;
        countdownTicks = data.countdownTicks;
        addoffset = data.offset / 1000.0;
        song.pitch = data.pitch / 100f * (editor ? editor.playbackSpeed : GCS.currentSpeedTrial);
    }

    public void Rewind()
    {
        starts++;
        crotchetAtStart = 0;
        dspTimeSong = double.NaN;
        song.Stop();
    }

    public void Start() => crotchetAtStart = 60.0 / bpm;

    public void StartMusic(Action onScheduled) => StartCoroutine(Schedule(++starts, onScheduled));

    IEnumerator Schedule(int start, Action onScheduled)
    {
        for (int i = 0; i < SchedulingFrames; i++)
            yield return null;
        if (start == starts)
            onScheduled();
    }

    public void ScrubMusicToTime(double time)
    {
        dspTimeSong = dspTime - Calibration - (time + addoffset) / song.pitch;
        songTime = time;
        StartFrame = Time.frameCount;
        song.PlayScheduled(dspTimeSong);
    }

    internal double SongTimeAt(double dsp) => song.pitch * (dsp - dspTimeSong - Calibration) - addoffset;

    // The mixer's clock moves in blocks; between them, frames fill in, except during a capture.
    void Update()
    {
        double mixer = AudioSettings.dspTime, before = dspTime;

        dspTime = Time.captureDeltaTime > 0 ? mixer : Math.Max(dspTime + Time.deltaTime, mixer != reportedDspTime ? mixer : 0);
        reportedDspTime = mixer;
        if (controller.paused)
            dspTimeSong += dspTime - before;
        if (!double.IsNaN(dspTimeSong))
            songTime = SongTimeAt(dspTime);
    }
}
