using System;
using System.IO;
using System.Reflection;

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

        [System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.NoInlining)]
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
}
