namespace AlwaysPerfect
{
    // A cheat, which the game must report as forcing verdicts on it.
    public static class Main
    {
        public static void Load() => Doorstop.Patcher.Detour(typeof(scrMisc).GetMethod("GetHitMarginInSec"), typeof(Main).GetMethod("Judge"));

        public static HitMargin Judge(Difficulty difficulty, double seconds, float bpm, float pitch, double scale) => HitMargin.XPerfect;
    }
}
