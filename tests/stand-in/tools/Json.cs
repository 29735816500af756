using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

using Members = System.Collections.Generic.Dictionary<string, object>;

// The charts' dialect: commas are white space, strings take any character, and the text ends with its first value.
public class Json
{
    string text;
    int at;

    public static object Parse(string text) => new Json { text = text }.ReadValue();

    char Peek()
    {
        while (at < text.Length && (char.IsWhiteSpace(text[at]) || text[at] == ',' || text[at] == ':'))
            at++;
        return at < text.Length ? text[at] : throw new FormatException("The text ends early");
    }

    object ReadValue()
    {
        switch (Peek()) {
        case '{':
            var members = new Members();

            for (at++; Peek() != '}';)
                members[ReadString()] = ReadValue();
            at++;
            return members;
        case '[':
            var items = new List<object>();

            for (at++; Peek() != ']';)
                items.Add(ReadValue());
            at++;
            return items;
        case '"':
            return ReadString();
        default:
            return ReadWord();
        }
    }

    string ReadString()
    {
        var result = new StringBuilder();

        for (at++; text[at] != '"'; at++)
            if (text[at] != '\\')
                result.Append(text[at]);
            else if (text[++at] == 'u') {
                result.Append((char)Convert.ToInt32(text.Substring(at + 1, 4), 16));
                at += 4;
            } else if ("\"\\/bfnrt".IndexOf(text[at]) >= 0)
                result.Append("\"\\/\b\f\n\r\t"["\"\\/bfnrt".IndexOf(text[at])]);
        at++;
        return result.ToString();
    }

    object ReadWord()
    {
        int start = at, whole;

        while (at < text.Length && (char.IsLetterOrDigit(text[at]) || "+-.".IndexOf(text[at]) >= 0))
            at++;

        string word = text.Substring(start, at - start);
        if (word == "true" || word == "false" || word == "null")
            return word == "null" ? null : (object)(word == "true");
        return int.TryParse(word, out whole) ? (object)whole : (float)double.Parse(word);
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
}

public static class JsonMembers
{
    public static object Find(this Members members, string key) => members.ContainsKey(key) ? members[key] : null;
    public static T Get<T>(this Members members, string key, T fallback) => (T)Convert.ChangeType(members.Find(key) ?? fallback, typeof(T));
    public static int GetInt(this Members members, string key, int fallback) => (int)Math.Max(-1e9, Math.Min(1e9, members.Get(key, (double)fallback)));
    public static bool IsOn(this Members members, string key, bool fallback) => members.Get(key, fallback.ToString()) == "True" || members.Get(key, "") == "Enabled";
    public static List<object> GetList(this Members members, string key) => members.Find(key) as List<object> ?? new List<object>();
}
