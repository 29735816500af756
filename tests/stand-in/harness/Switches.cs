using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

// Each names the other answer to something that is not confirmed of the real game.
static class Switches
{
    static readonly string[] known = {
        "small-handles", "other-open-function", "loader-ignores-preloads", "editor-instance-cleared", "editor-keeps-totals",
        "planet-before-controller", "conductor-last", "competitive-is-strict", "persistent-save", "short-u-turn-pause",
    };
    static readonly HashSet<string> on = Read();

    public static bool IsOn(string name) => on.Contains(name);

    static HashSet<string> Read()
    {
        string text = Environment.GetEnvironmentVariable("RP_STAND_IN_SWITCHES") + " " + (File.Exists("switches") ? File.ReadAllText("switches") : "");
        var names = new HashSet<string>(text.Split(new char[0], StringSplitOptions.RemoveEmptyEntries));

        if (!names.IsSubsetOf(known))
            throw new ArgumentException("No such switch: " + names.Except(known).First());
        return names;
    }
}
