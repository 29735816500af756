using System.Collections.Generic;

public static class PathLetters
{
    public const float Midspin = 999;
    const string Directions = "RpJEToUqGQHWLxNZFVDYBCMA";

    static float TurnOf(char letter, bool isSprite)
    {
        switch (letter) {
        case '5': return 72;
        case '6': return -72;
        case '7': return isSprite ? 360f / 7 : 52;
        case '8': return isSprite ? -360f / 7 : -52;
        case '9': return -30;
        case 'h': return isSprite ? 60 : 120;
        case 'j': return isSprite ? -60 : -120;
        case 't': return isSprite ? 120 : 60;
        case 'y': return isSprite ? -120 : 300;
        default: return 0;
        }
    }

    public static List<float> ToAngles(string path, bool isSprite)
    {
        var angles = new List<float>();
        float previous = 0;

        foreach (char letter in path) {
            int step = Directions.IndexOf(letter);
            float angle = letter == '!' ? Midspin : step >= 0 ? step * 15 : previous + TurnOf(letter, isSprite);

            angles.Add(angle);
            previous = isSprite && letter == '!' ? previous + 180 : angle;
        }

        return angles;
    }
}
