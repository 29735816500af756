using System.Collections.Generic;
using System.Linq;

// The hashes that SpectreReplay would take of the loaded floors.
static class ChartHashes
{
    static int Fnv(string text) => (int)text.Aggregate(2166136261, (hash, letter) => (hash ^ letter) * 16777619);

    // The string hash of Unity's Mono. This runtime's GetHashCode is another.
    static int Legacy(string text)
    {
        uint[] halves = { 5381, 5381 };

        for (int i = 0; i < text.Length; i++)
            halves[i % 2] = halves[i % 2] * 33 ^ text[i];
        return (int)(halves[0] + halves[1] * 1566083941);
    }

    public static string Describe(ADOFAI.LevelData data, List<scrFloor> floors)
    {
        string[] texts = {
            data.isOldLevel ? data.pathData : string.Concat(data.angleData.Select(angle => ((float)(angle < 0 ? 360 - -angle % 360 : angle % 360)).ToString("G7"))),
            string.Concat(floors.Select(floor => ((double)floor.speed * floor.Direction).ToString("G15"))),
            string.Concat(floors.Skip(1).Select(floor => (floor.entryTime - floor.prevfloor.entryTime).ToString("F4"))),
        };

        return string.Join(" ", texts.Select(Fnv).Concat(texts.Select(Legacy)));
    }
}
