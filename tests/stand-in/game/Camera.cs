using System;
using UnityEngine;

public static class scrHitTextManager
{
    public static int LastFrame = -1;

    public static void ShowHitText(HitMargin margin) => LastFrame = Time.frameCount;
}

public class scrCamera : ADOBase
{
    readonly RenderTexture own = new RenderTexture(Screen.width, Screen.height, 24);

    public static scrCamera instance;
    public readonly Camera Bgcamstatic = new Camera(), BGcam = new Camera(), camobj = new Camera();

    // A target that someone else set lasts one frame.
    void Update() => Bgcamstatic.targetTexture = BGcam.targetTexture = camobj.targetTexture = own;

    // Like the game's effects, it goes by the song, by other clocks, and by chance.
    public static void Draw()
    {
        if (Time.captureDeltaTime == 0)
            return;

        Screen.Shown = new Picture {
            number = Time.frameCount - conductor.StartFrame,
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
