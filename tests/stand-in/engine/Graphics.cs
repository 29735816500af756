using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace UnityEngine
{
    public enum TextureFormat { RGBA32 = 4 }
    public enum GraphicsFormat { None }

    // What a frame shows; picture.h has the layout.
    public struct Picture
    {
        public int number, songMilliseconds, clockMilliseconds, chance, hasHitText, hasInterface;
    }

    public static class Screen
    {
        public static Picture Shown;

        public static int width { get; set; } = 320;
        public static int height { get; set; } = 180;
    }

    public static class SystemInfo
    {
        // True for Direct3D and Vulkan, false for OpenGL.
        public static bool graphicsUVStartsAtTop { get; set; }
        public static int maxTextureSize { get; set; } = 16384;
    }

    public class RenderTexture : Object
    {
        public static int CreatedCount;
        public readonly int width, height, depth;
        public IntPtr Pixels;

        public RenderTexture(int width, int height, int depth)
        {
            this.width = width;
            this.height = height;
            this.depth = depth;
        }

        [MethodImpl(MethodImplOptions.InternalCall)]
        static extern void Paint(IntPtr pixels, int width, int height, bool isTopDown, ref Picture picture);

        public bool Create()
        {
            if (Math.Max(width, height) > SystemInfo.maxTextureSize)
                return false;

            Pixels = Marshal.AllocHGlobal(width * height * 4);
            CreatedCount++;
            return true;
        }

        protected override void OnDestroyed()
        {
            CreatedCount -= Pixels != IntPtr.Zero ? 1 : 0;
            Marshal.FreeHGlobal(Pixels);
            Pixels = IntPtr.Zero;
        }

        // Nobody looks at the game's own texture, so that one has no pixels.
        public void Paint(Picture picture, bool isTopDown)
        {
            if (Pixels != IntPtr.Zero)
                Paint(Pixels, width, height, isTopDown, ref picture);
        }
    }

    public class Camera
    {
        public RenderTexture targetTexture { get; set; }
    }
}

namespace UnityEngine.Rendering
{
    public struct AsyncGPUReadbackRequest
    {
        static bool isDone;
        readonly IntPtr pixels;

        public AsyncGPUReadbackRequest(RenderTexture texture)
        {
            isDone = false;
            pixels = texture.Pixels;
            layerDataSize = texture.width * texture.height * 4;
        }

        public int layerDataSize { get; }
        public bool hasError => pixels == IntPtr.Zero;

        public void WaitForCompletion() => isDone = true;
        IntPtr GetDataRaw(int layer) => isDone ? pixels : IntPtr.Zero;
    }

    public static class AsyncGPUReadback
    {
        public static AsyncGPUReadbackRequest Request(RenderTexture texture, int level, GraphicsFormat format, Action<AsyncGPUReadbackRequest> callback)
        {
            throw new ArgumentException("not a graphics format");
        }

        public static AsyncGPUReadbackRequest Request(RenderTexture texture, int level, TextureFormat format, Action<AsyncGPUReadbackRequest> callback)
        {
            return format == TextureFormat.RGBA32 ? new AsyncGPUReadbackRequest(texture) : default(AsyncGPUReadbackRequest);
        }
    }
}
