namespace UnityEngine.Video
{
    public enum VideoTimeUpdateMode { DSPTime, GameTime, UnscaledGameTime }

    public class VideoPlayer
    {
        public VideoTimeUpdateMode timeUpdateMode { get; set; } = VideoTimeUpdateMode.UnscaledGameTime;
    }
}
