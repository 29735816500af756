using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

using Members = System.Collections.Generic.Dictionary<string, object>;

// As lax as the game's reader: commas and colons mean nothing to it.
public static class Json
{
    static readonly Regex token = new Regex(@"""(?:[^""\\]|\\.)*""|[\[\]{}]|[-+.\w]+");

    public static object Parse(string text)
    {
        Match next = token.Match(text);

        return Read(ref next);
    }

    static object Read(ref Match next)
    {
        string word = next.Value;
        int whole;

        next = next.NextMatch();
        if (word == "[" || word == "{") {
            var items = new List<object>();

            while (next.Success && next.Value != "]" && next.Value != "}")
                items.Add(Read(ref next));
            next = next.NextMatch();
            return word == "[" ? (object)items : ToMembers(items);
        }

        if (word[0] == '"')
            return Regex.Unescape(word.Substring(1, word.Length - 2));
        if (word == "true" || word == "false" || word == "null")
            return word == "null" ? null : (object)(word == "true");
        return int.TryParse(word, out whole) ? (object)whole : float.Parse(word);
    }

    static Members ToMembers(List<object> items)
    {
        var members = new Members();

        for (int i = 0; i + 1 < items.Count; i += 2)
            members[(string)items[i]] = items[i + 1];
        return members;
    }

    public static string Write(object value)
    {
        if (value is Members)
            return "{" + string.Join(",", ((Members)value).Select(member => Write(member.Key) + ":" + Write(member.Value))) + "}";
        if (value is List<object>)
            return "[" + string.Join(",", ((List<object>)value).Select(Write)) + "]";
        if (value is string)
            return "\"" + Regex.Replace((string)value, @"[""\\\x00-\x1f]", match => "\\u" + ((int)match.Value[0]).ToString("x4")) + "\"";
        return value == null ? "null" : value.ToString().ToLowerInvariant();
    }

    public static T Get<T>(this Members members, string key, T fallback)
    {
        return members.ContainsKey(key) ? (T)Convert.ChangeType(members[key], typeof(T)) : fallback;
    }
}

public static class RDFile
{
    public static void WriteAllText(string path, string text, System.Text.Encoding encoding = null) => File.WriteAllText(path, text);
}

namespace ADOFAI
{
    public enum LoadResult { Successful }

    public class LevelData
    {
        Members settings;
        string encoded;

        public List<float> angleData;
        public string pathData;
        public List<Members> levelEvents;

        public bool isOldLevel => pathData != "";
        public string song => settings.Get("song", "");
        public string artist => settings.Get("artist", "");
        public float bpm => settings.Get("bpm", 100f);
        public int pitch => settings.Get("pitch", 100);
        public int countdownTicks => settings.Get("countdownTicks", 4);

        // It copies what it needs, so changing `chart` afterwards would do nothing.
        public void Decode(Members chart, out LoadResult result)
        {
            encoded = Json.Write(chart);
            settings = new Members((Members)chart["settings"]);
            pathData = chart.Get("pathData", "");
            angleData = isOldLevel ? pathData.Select(letter => "RULD".IndexOf(letter) * 90f).ToList()
                      : ((List<object>)chart["angleData"]).Select(Convert.ToSingle).ToList();
            levelEvents = ((List<object>)chart["actions"]).Cast<Members>().ToList();
            result = LoadResult.Successful;
        }

        public string Encode() => encoded;
    }
}
