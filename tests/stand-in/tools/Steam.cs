namespace Steamworks
{
    // What has reached Steam, and cannot be taken back.
    public static class SteamUserStats
    {
        public static int Uploads, Achievements;
        public static float SecondsPlayed;
    }
}
