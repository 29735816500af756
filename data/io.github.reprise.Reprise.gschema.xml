<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="io.github.reprise.Reprise" path="/io/github/reprise/Reprise/">
    <key name="language" type="s">
      <default>'desktop'</default>
      <summary>“desktop”, “game” or the code of a language</summary>
    </key>
    <key name="game-language" type="s">
      <default>''</default>
      <summary>The code of the language that the game last reported</summary>
    </key>
    <key name="window-width" type="i">
      <range min="0" max="32767"/>
      <default>1180</default>
      <summary>The window’s width</summary>
    </key>
    <key name="window-height" type="i">
      <range min="0" max="32767"/>
      <default>840</default>
      <summary>The window’s height</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="presets" type="a{ss}">
      <default>{}</default>
      <summary>The user’s presets for removing effects: a name and its switches</summary>
    </key>

    <!-- The game -->
    <key name="game-folder" type="ay">
      <default>b''</default>
      <summary>The game’s folder; empty to look in Steam</summary>
    </key>
    <key name="record" type="b">
      <default>true</default>
      <summary>Record runs</summary>
    </key>
    <key name="keep-failed" type="b">
      <default>true</default>
      <summary>Keep runs that ended in a death</summary>
    </key>
    <key name="skip-autoplay" type="b">
      <default>false</default>
      <summary>Drop runs that autoplay played</summary>
    </key>
    <key name="skip-misses" type="b">
      <default>false</default>
      <summary>Drop runs with a miss</summary>
    </key>
    <key name="encrypt" type="b">
      <default>true</default>
      <summary>Save recordings as .sprp rather than .psprp</summary>
    </key>
    <key name="microphone" type="b">
      <default>false</default>
      <summary>Record the microphone</summary>
    </key>
    <key name="capture-traces" type="b">
      <default>false</default>
      <summary>Save a trace with each recording</summary>
    </key>
    <key name="copy-folder" type="ay">
      <default>b''</default>
      <summary>A folder for a second copy of each recording; empty for none</summary>
    </key>
    <key name="save-key" type="u">
      <default>118</default>
      <summary>The virtual-key code that saves a recording</summary>
    </key>
    <key name="discard-key" type="u">
      <default>119</default>
      <summary>The virtual-key code that discards a recording</summary>
    </key>
    <key name="inject-keys" type="b">
      <default>true</default>
      <summary>Show a playback’s key presses to other mods</summary>
    </key>
    <key name="follow" type="b">
      <default>true</default>
      <summary>Move the playhead along with a playback</summary>
    </key>
    <key name="practice-speed" type="i">
      <range min="10" max="1000"/>
      <default>100</default>
      <summary>The speed of practice, in percent</summary>
    </key>
    <key name="effects" type="s">
      <default>''</default>
      <summary>The effects to remove in a playback, as switches</summary>
    </key>
    <key name="save-stripped" type="b">
      <default>false</default>
      <summary>Let the game’s editor save a chart whose effects are removed</summary>
    </key>

    <!-- The preview and renders -->
    <key name="show-camera" type="b">
      <default>true</default>
      <summary>Follow the chart’s camera</summary>
    </key>
    <key name="show-colours" type="b">
      <default>true</default>
      <summary>Draw the track’s colours</summary>
    </key>
    <key name="show-moves" type="b">
      <default>true</default>
      <summary>Draw the track’s moves</summary>
    </key>
    <key name="show-judgements" type="b">
      <default>true</default>
      <summary>Draw judgements</summary>
    </key>
    <key name="show-meter" type="b">
      <default>true</default>
      <summary>Draw the error meter</summary>
    </key>
    <key name="show-keys" type="b">
      <default>true</default>
      <summary>Draw the keys</summary>
    </key>
    <key name="show-score" type="b">
      <default>true</default>
      <summary>Draw the score</summary>
    </key>
    <key name="show-title" type="b">
      <default>true</default>
      <summary>Draw the title</summary>
    </key>
    <key name="show-background" type="b">
      <default>true</default>
      <summary>Draw the chart’s background</summary>
    </key>
    <key name="show-decorations" type="b">
      <default>true</default>
      <summary>Draw the chart’s decorations</summary>
    </key>
    <key name="show-filters" type="b">
      <default>true</default>
      <summary>Apply the chart’s filters</summary>
    </key>
    <key name="show-flashes" type="b">
      <default>true</default>
      <summary>Draw the chart’s flashes</summary>
    </key>
    <key name="show-shakes" type="b">
      <default>true</default>
      <summary>Shake the picture as the chart does</summary>
    </key>
    <key name="show-cards" type="b">
      <default>true</default>
      <summary>Draw the countdown, the ending and the result</summary>
    </key>
    <key name="calm-view" type="b">
      <default>false</default>
      <summary>Leave flashes and shakes out of the preview</summary>
    </key>
    <key name="hear-song" type="b">
      <default>true</default>
      <summary>Play the song in the preview</summary>
    </key>
    <key name="hear-hits" type="b">
      <default>true</default>
      <summary>Play hit sounds in the preview</summary>
    </key>
    <key name="hear-keyboard" type="b">
      <default>true</default>
      <summary>Play the keyboard audio in the preview</summary>
    </key>

    <!-- The last render and conversion. Texts are as on the command line. -->
    <key name="video-folder" type="ay">
      <default>b''</default>
      <summary>The folder for results; empty for “Reprise” in the user’s videos</summary>
    </key>
    <key name="convert-to" type="s">
      <default>'mp4'</default>
      <summary>The format to convert videos to</summary>
    </key>
    <key name="render-source" type="s">
      <default>'preview'</default>
      <summary>Where the picture comes from</summary>
    </key>
    <key name="render-format" type="s">
      <default>'mp4'</default>
      <summary>The container</summary>
    </key>
    <key name="render-size" type="s">
      <default>'1920x1080'</default>
      <summary>The picture’s size</summary>
    </key>
    <key name="render-fps" type="s">
      <default>'60'</default>
      <summary>The frame rate</summary>
    </key>
    <key name="render-quality" type="s">
      <default>'fast'</default>
      <summary>The quality</summary>
    </key>
    <key name="render-supersample" type="s">
      <default>'1'</default>
      <summary>The factor of supersampling</summary>
    </key>
    <key name="render-tail" type="s">
      <default>'2'</default>
      <summary>The seconds after the last hit</summary>
    </key>
    <key name="layout" type="s">
      <default>''</default>
      <summary>The overlay’s layout: a shipped one’s name, or a layout as JSON</summary>
    </key>
    <key name="render-max-size" type="s">
      <default>''</default>
      <summary>The limit on the file’s size; empty for none</summary>
    </key>
    <key name="render-speed" type="s">
      <default>'1'</default>
      <summary>The speed</summary>
    </key>
    <key name="render-fade-in" type="s">
      <default>'0'</default>
      <summary>The seconds of the fade at the start</summary>
    </key>
    <key name="render-fade-out" type="s">
      <default>'0'</default>
      <summary>The seconds of the fade at the end</summary>
    </key>
    <key name="render-song-volume" type="s">
      <default>'1'</default>
      <summary>The song’s volume</summary>
    </key>
    <key name="render-hit-volume" type="s">
      <default>'1'</default>
      <summary>The volume of the hit sounds</summary>
    </key>
    <key name="render-keyboard-volume" type="s">
      <default>'1'</default>
      <summary>The volume of the keyboard audio</summary>
    </key>
    <key name="render-other-song" type="(xayd)">
      <default>(0, b'', 0.0)</default>
      <summary>A level, the song file that was chosen for it, and the song’s offset</summary>
    </key>
    <key name="render-overlay" type="b">
      <default>false</default>
      <summary>Render the overlay alone</summary>
    </key>
    <key name="render-song" type="b">
      <default>true</default>
      <summary>Mix in the song</summary>
    </key>
    <key name="render-hit-sounds" type="b">
      <default>true</default>
      <summary>Mix in hit sounds</summary>
    </key>
    <key name="use-graphics-card" type="b">
      <default>true</default>
      <summary>Try the graphics card’s encoder</summary>
    </key>
    <key name="use-deterministic-clock" type="b">
      <default>false</default>
      <summary>Step the game’s clock by frames</summary>
    </key>
  </schema>
</schemalist>
