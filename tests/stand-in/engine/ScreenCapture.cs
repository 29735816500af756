namespace UnityEngine
{
    public static class ScreenCapture
    {
        public static void CaptureScreenshotIntoRenderTexture(RenderTexture texture)
        {
            if (texture.depth == 0)
                texture.Paint(Screen.Shown, SystemInfo.graphicsUVStartsAtTop);
        }
    }
}
