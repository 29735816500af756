using System;
using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Doorstop
{
    // Runs before any of the game's code is loaded, and starts the mods once the game has.
    public static class Entrypoint
    {
        public static void Start()
        {
            AppDomain.CurrentDomain.AssemblyLoad += (sender, loaded) => {
                if (loaded.LoadedAssembly.GetName().Name == "Assembly-CSharp")
                    AwaitGame();
            };
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        static void AwaitGame() => UnityEngine.PlayerLoop.Started += LoadMods;

        static void LoadMods()
        {
            Console.WriteLine("doorstop loaded");
            foreach (string folder in Directory.GetDirectories("Mods")) {
                string name = Path.GetFileName(folder), path = Path.GetFullPath(Path.Combine(folder, name + ".dll"));

                if (File.Exists(path))
                    Assembly.LoadFile(path).GetType(name + ".Main")?.GetMethod("Load").Invoke(null, null);
            }
        }
    }

    public static class Patcher
    {
        // As Harmony does: a jump is written over the start of the compiled method.
        public static void Detour(MethodInfo original, MethodInfo replacement)
        {
            const ushort MoveToRax = 0xb848, JumpToRax = 0xe0ff;
            IntPtr code = original.MethodHandle.GetFunctionPointer();

            Marshal.WriteInt16(code, 0, unchecked((short)MoveToRax));
            Marshal.WriteIntPtr(code, 2, replacement.MethodHandle.GetFunctionPointer());
            Marshal.WriteInt16(code, 10, unchecked((short)JumpToRax));
        }
    }
}
