using System;

namespace AsyncInputOptimize
{
    // Replaces scrController.UpdateInput whole, with whatever was woven into it.
    public static class Main
    {
        static bool hasRun;

        public static void Load()
        {
            Doorstop.Patcher.Detour(typeof(scrController).GetMethod("UpdateInput"), typeof(Main).GetMethod("UpdateInput"));
            Console.WriteLine("mod loaded");
        }

        public static void UpdateInput(scrController controller)
        {
            if (!hasRun)
                Console.WriteLine("mod replaced UpdateInput");
            hasRun = true;
            AsyncInputManager.ProcessKeys(controller.ProcessKeyInputs);
        }
    }
}
