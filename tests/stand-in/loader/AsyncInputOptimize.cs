using System;
using System.Reflection;
using System.Runtime.InteropServices;

namespace AsyncInputOptimize
{
    // Replaces scrController.UpdateInput whole, with whatever was woven into it.
    public static class Main
    {
        static bool hasRun;

        public static void Load()
        {
            Detour(typeof(scrController).GetMethod("UpdateInput"), typeof(Main).GetMethod("UpdateInput"));
            Console.WriteLine("mod loaded");
        }

        public static void UpdateInput(scrController controller)
        {
            if (!hasRun)
                Console.WriteLine("mod replaced UpdateInput");
            hasRun = true;
            AsyncInputManager.ProcessKeys(controller.ProcessKeyInputs);
        }

        // As Harmony does: a jump is written over the start of the compiled method.
        static void Detour(MethodInfo original, MethodInfo replacement)
        {
            const ushort MoveToRax = 0xb848, JumpToRax = 0xe0ff;
            IntPtr code = original.MethodHandle.GetFunctionPointer();

            Marshal.WriteInt16(code, 0, unchecked((short)MoveToRax));
            Marshal.WriteIntPtr(code, 2, replacement.MethodHandle.GetFunctionPointer());
            Marshal.WriteInt16(code, 10, unchecked((short)JumpToRax));
        }
    }
}
