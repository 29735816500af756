using System;
using System.Collections.Generic;
using System.Linq;

using Members = System.Collections.Generic.Dictionary<string, object>;

namespace ADOFAI
{
    public enum LoadResult { Successful, FutureVersion }

    public enum LevelEventType
    {
        None, SetSpeed, Twirl, Checkpoint, MoveCamera, CustomBackground, ColorTrack, AnimateTrack, RecolorTrack,
        MoveTrack, AddDecoration, AddText, SetText, Flash, SetHitsound, SetFilter, SetPlanetRotation, HallOfMirrors,
        ShakeScreen, MoveDecorations, PositionTrack, RepeatEvents, Bloom, Hold, SetHoldSound, SetConditionalEvents,
        ScreenTile, ScreenScroll, MultiPlanet, FreeRoam, Pause, AutoPlayTiles, Hide, ScaleMargin, ScaleRadius,
        Multitap, PlaySound, ScalePlanets, AddObject, SetObject, SetDefaultText, SetFrameRate, AddParticle,
        SetParticle, EmitParticle, SetInputEvent, SetFilterAdvanced,
    }

    public class LevelEvent
    {
        public readonly Members data;
        public readonly LevelEventType eventType;
        public readonly int floor;
        public readonly bool active;

        public LevelEvent(Members members, int version)
        {
            data = new Members(members);
            Enum.TryParse(data.Get("eventType", ""), out eventType);
            floor = data.GetInt("floor", -1);
            active = !false.Equals(data.Find("active")) && !(version == 7 && false.Equals(data.Find("enabled")));
        }
    }

    public class LevelData
    {
        const int NewestVersion = 19;
        Members root, settings;

        // Empty in a chart of sprite tiles, which has only its letters.
        public List<float> angleData;
        public string pathData;
        public bool isOldLevel;
        public List<LevelEvent> levelEvents, decorations;

        public int version => settings.GetInt("version", 1);
        public string song => settings.Get("song", "");
        public string artist => settings.Get("artist", "");
        public float bpm => settings.Get("bpm", 100f);
        public int offset => settings.GetInt("offset", 0);
        public int pitch => version == 1 ? 100 : settings.GetInt("pitch", 100);
        public int countdownTicks => settings.GetInt("countdownTicks", 4);
        public bool separateCountdownTime => settings.IsOn("separateCountdownTime", true);

        // Null if the chart cannot be read.
        public static LevelData Load(string path)
        {
            var data = new LevelData();
            LoadResult result;

            try {
                data.Decode((Members)Json.Parse(RDFile.ReadAllText(path)), out result);
            } catch (Exception) {
                return null;
            }

            return result == LoadResult.Successful ? data : null;
        }

        // It copies what it needs, so changing `chart` afterwards does nothing.
        public void Decode(Members chart, out LoadResult result)
        {
            root = new Members(chart);
            root["settings"] = settings = new Members((Members)chart["settings"]);
            pathData = chart.Get("pathData", "");
            isOldLevel = chart.ContainsKey("pathData") && (version < 5 || settings.IsOn("legacySpriteTiles", false));
            angleData = isOldLevel ? new List<float>()
                      : chart.ContainsKey("pathData") ? PathLetters.ToAngles(pathData, false)
                      : ((List<object>)chart["angleData"]).Select(Convert.ToSingle).ToList();
            levelEvents = chart.GetList("actions").Select(item => new LevelEvent((Members)item, version)).ToList();
            decorations = chart.GetList("decorations").Select(item => new LevelEvent((Members)item, version)).ToList();
            result = version > NewestVersion ? LoadResult.FutureVersion : LoadResult.Successful;
        }

        public string Encode()
        {
            root["actions"] = levelEvents.Select(item => (object)item.data).ToList();
            if (root.ContainsKey("decorations"))
                root["decorations"] = decorations.Select(item => (object)item.data).ToList();
            return Json.Write(root);
        }
    }
}
