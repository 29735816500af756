/* PATCH (assembly, type, name, shape, kind, priority, builds, feature, required, handler);
 * see RpPatch. */

/* The frame */
PATCH (GAME, "scrLoader", "Update", "#-()", POSTFIX, 0, ANY_BUILD, LINK, OPTIONAL, rp_hook_on_loader_update)
PATCH (GAME, "scrConductor", "Update", "#-()", POSTFIX, 0, ANY_BUILD, LINK, REQUIRED, rp_hook_on_conductor_update)

/* Recording */
PATCH (GAME, "scrController", "Start_Rewind", "#?(*)", POSTFIX, 0, ANY_BUILD, RECORD, REQUIRED, rp_recorder_on_rewind)
PATCH (GAME, "scrController", "Countdown_Update", "#-()", PREFIX, 0, ANY_BUILD, RECORD, REQUIRED, rp_recorder_on_play_frame)
PATCH (GAME, "scrController", "Checkpoint_Update", "#-()", PREFIX, 0, ANY_BUILD, RECORD, REQUIRED, rp_recorder_on_play_frame)
PATCH (GAME, "scrController", "PlayerControl_Update", "#-()", PREFIX, 0, ANY_BUILD, RECORD, REQUIRED, rp_recorder_on_play_frame)
PATCH (GAME, "scrPlayer", "Hit", "#b(b)", PREFIX, 0, BEFORE_R150, RECORD, REQUIRED, rp_recorder_on_hit)
PATCH (GAME, "scrPlayer", "Hit", "#b(gb)", PREFIX, 0, FROM_R150, RECORD, REQUIRED, rp_recorder_on_ticked_hit)
PATCH (GAME, "scrController", "OnLandOnPortal", "#-(ovs)", POSTFIX, 0, ANY_BUILD, RECORD, REQUIRED, rp_recorder_on_portal)
PATCH (GAME, "scrController", "Fail2Action", "#-(*)", PREFIX, 0, ANY_BUILD, RECORD, REQUIRED, rp_recorder_on_stop)
PATCH (GAME, "scrController", "Restart", "#-(*)", PREFIX, 0, ANY_BUILD, RECORD, REQUIRED, rp_recorder_on_stop)
PATCH (GAME, "scrController", "QuitToMainMenu", "#-(*)", PREFIX, 0, ANY_BUILD, RECORD, REQUIRED, rp_recorder_on_stop)
PATCH (GAME, "scnEditor", "SwitchToEditMode", "#-(*)", PREFIX, 0, ANY_BUILD, RECORD, REQUIRED, rp_recorder_on_stop)
PATCH (SKYHOOK, "SkyHook.SkyHookManager", "HookCallback", "?\?(v)", PREFIX, 0, ANY_BUILD, RECORD_ASYNC, REQUIRED, rp_key_recorder_on_event)

/* Driving a playback */
PATCH (GAME, "scrController", "Start_Rewind", "#?(*)", POSTFIX, 10, ANY_BUILD, PLAYBACK, REQUIRED, rp_playback_on_rewind)
PATCH (GAME, "scrPlayerManager", "AnyValidInputWasTriggered", "?b(*)", REPLACE, 10, ANY_BUILD, PLAYBACK, REQUIRED, rp_playback_on_prompt)
PATCH (GAME, "scrController", "Countdown_Update", "#-()", POSTFIX, 10, ANY_BUILD, PLAYBACK, REQUIRED, rp_playback_on_play_frame)
PATCH (GAME, "scrController", "Checkpoint_Update", "#-()", POSTFIX, 10, ANY_BUILD, PLAYBACK, REQUIRED, rp_playback_on_play_frame)
PATCH (GAME, "scrController", "PlayerControl_Update", "#-()", POSTFIX, 10, ANY_BUILD, PLAYBACK, REQUIRED, rp_playback_on_play_frame)
PATCH (GAME, "scrMisc", "GetHitMargin", ".v(*)", POSTFIX, 10, BEFORE_R149, PLAYBACK, REQUIRED, rp_injector_on_verdict)
PATCH (GAME, "scrMisc", "GetHitMarginInDeg", ".v(*)", POSTFIX, 10, FROM_R149, PLAYBACK, REQUIRED, rp_injector_on_verdict)
PATCH (GAME, "scrMisc", "GetHitMarginInSec", ".v(*)", POSTFIX, 10, FROM_R149, PLAYBACK, REQUIRED, rp_injector_on_verdict)
PATCH (GAME, "scrController", "Restart", "#-(*)", PREFIX, 10, ANY_BUILD, PLAYBACK, REQUIRED, rp_playback_on_abort)
PATCH (GAME, "scrController", "QuitToMainMenu", "#-(*)", PREFIX, 10, ANY_BUILD, PLAYBACK, REQUIRED, rp_playback_on_abort)
PATCH (GAME, "scnEditor", "SwitchToEditMode", "#-(*)", PREFIX, 10, ANY_BUILD, PLAYBACK, REQUIRED, rp_playback_on_abort)
PATCH (GAME, "scrConductor", "SetupConductorWithLevelData", "#-(*)", PREFIX, 10, ANY_BUILD, EDITOR, REQUIRED, rp_playback_on_song_setup)
PATCH (GAME, "scrMistakesManager", "LoadCheckpointProgress", "?-(*)", REPLACE, 10, ANY_BUILD, OFFICIAL, REQUIRED, rp_hook_skip)
PATCH (GAME, "RDInput", "GetMain", ".i(v)", REPLACE, 10, ANY_BUILD, SYNC_KEYS, REQUIRED, rp_key_playback_on_count)

/* Noticing the end of practice */
PATCH (GAME, "scrController", "Awake", "#-()", PREFIX, 10, ANY_BUILD, PRACTICE, REQUIRED, rp_playback_on_practice_scene)
PATCH (GAME, "scrController", "Start_Rewind", "#?(*)", POSTFIX, 10, ANY_BUILD, PRACTICE, REQUIRED, rp_playback_on_practice_rewind)
PATCH (GAME, "scrController", "QuitToMainMenu", "#-(*)", PREFIX, 10, ANY_BUILD, PRACTICE, REQUIRED, rp_playback_on_abort)

/* Muting live play */
PATCH (GAME, "scrPlayer", "Hit", "#b(*)", REPLACE, 10, ANY_BUILD, PLAYBACK, REQUIRED, rp_injector_on_hit)
PATCH (GAME, "scrPlayer", "get_holding", "#b()", REPLACE, 10, ANY_BUILD, PLAYBACK, REQUIRED, rp_injector_on_holding)
PATCH (GAME, "scrController", "UpdateInput", "#-(*)", REPLACE, 10, ANY_BUILD, PLAYBACK, REQUIRED, rp_hook_mute)
PATCH (GAME, "scrController", "UpdateFreeroam", "#-()", REPLACE, 10, ANY_BUILD, PLAYBACK, REQUIRED, rp_injector_on_free_roam)
PATCH (GAME, "scrPlayer", "Simulated_PlayerControl_Update", "#-(*)", REPLACE, 10, ANY_BUILD, PLAYBACK, REQUIRED, rp_hook_mute)
PATCH (GAME, "scrPlayer", "Die", "#-(*)", REPLACE, 10, ANY_BUILD, PLAYBACK, REQUIRED, rp_hook_mute)
PATCH (GAME, "scrPlanet", "MarkFail", "#?(*)", REPLACE, 10, ANY_BUILD, PLAYBACK, REQUIRED, rp_hook_mute)
PATCH (GAME, "scrPlanet", "AsyncRefreshAngles", "#-(*)", REPLACE, 10, ANY_BUILD, PLAYBACK, REQUIRED, rp_hook_mute)

/* Rendering. AdjustAngle goes by the real time of a key. */
PATCH (GAME, "scrConductor", "get_songposition_minusi", "#d()", POSTFIX, 10, ANY_BUILD, RENDER, REQUIRED, rp_clock_on_song_time)
PATCH (GAME, "AsyncInputUtils", "AdjustAngle", "?-(*)", REPLACE, 10, ANY_BUILD, RENDER, OPTIONAL, rp_hook_skip)
PATCH (GAME, "scrCamera", "Update", "#-()", POSTFIX, 10, ANY_BUILD, CAMERA, REQUIRED, rp_pictures_on_camera_update)
PATCH (GAME, "scrHitTextManager", "ShowHitText", "?-(*)", REPLACE, 10, ANY_BUILD, CAMERA, OPTIONAL, rp_hook_skip)

/* Removing effects, and keeping what is left from being saved */
PATCH (GAME, "ADOFAI.LevelData", "Decode", "#?(g*)", PREFIX, 10, ANY_BUILD, STRIP, REQUIRED, rp_stripper_on_decode)
PATCH (GAME, "scnEditor", "SaveLevel", "#?(*)", REPLACE, 20, ANY_BUILD, STRIP, REQUIRED, rp_stripper_on_save)
PATCH (GAME, "RDFile", "WriteAllText", ".-(s*)", REPLACE, 20, ANY_BUILD, STRIP, REQUIRED, rp_stripper_on_write)

/* The save guard. PortalTravelAction and Fail2_Update lead to further play. They run only in
 * practice, and in our own calls to open a level. */
PATCH (GAME, "scrMistakesManager", "Save", "#v(ibf)", REPLACE, 20, ANY_BUILD, GUARD, REQUIRED, rp_hook_skip_score)
PATCH (GAME, "scrMistakesManager", "SaveCustom", "#v(sbf)", REPLACE, 20, ANY_BUILD, GUARD, REQUIRED, rp_hook_skip_score)
PATCH (GAME, "scrMistakesManager", "SaveCheckpointProgress", "?-(*)", REPLACE, 20, ANY_BUILD, GUARD, REQUIRED, rp_hook_skip)
PATCH (GAME, "scrController", "SaveProgress", "?-(*)", REPLACE, 20, ANY_BUILD, GUARD, REQUIRED, rp_hook_skip)
PATCH (GAME, "scrController", "PortalTravelAction", "#-(*)", REPLACE, 20, ANY_BUILD, GUARD, REQUIRED, rp_playback_on_way_on)
PATCH (GAME, "scrController", "Fail2_Update", "#-(*)", REPLACE, 20, ANY_BUILD, GUARD, REQUIRED, rp_playback_on_way_on)
PATCH (GAME, "Persistence", "Set*", ".-(*)", REPLACE, 20, ANY_BUILD, GUARD, REQUIRED, rp_hook_skip)
PATCH (GAME, "Persistence", "Delete*", ".-(*)", REPLACE, 20, ANY_BUILD, GUARD, REQUIRED, rp_hook_skip)
PATCH (GAME, "Persistence", "Save", ".-(*)", REPLACE, 20, ANY_BUILD, GUARD, REQUIRED, rp_guard_on_save)
PATCH (GAME, "Persistence", "WriteSaveToDisk", ".-(*)", REPLACE, 20, ANY_BUILD, GUARD, REQUIRED, rp_guard_on_write)
PATCH (GAME, "Persistence", "GiveAchievements", ".-(*)", REPLACE, 20, ANY_BUILD, GUARD, OPTIONAL, rp_hook_skip)
PATCH (GAME, "Persistence", "Increment*", ".-(*)", REPLACE, 20, ANY_BUILD, GUARD, OPTIONAL, rp_hook_skip)
PATCH (GAME, "Persistence", "set_*", ".-(*)", REPLACE, 20, ANY_BUILD, GUARD, OPTIONAL, rp_guard_on_setting)
PATCH (GAME, "Analytics", "UploadStatsToSteam", ".-(*)", REPLACE, 20, ANY_BUILD, GUARD, OPTIONAL, rp_hook_skip)
