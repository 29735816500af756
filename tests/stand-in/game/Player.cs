using System;
using System.Collections.Generic;
using UnityEngine;

public class scrPlayerManager : ADOBase
{
    public static scrPlayerManager instance;
    public static int playerCount = 1;
    public readonly scrPlayer[] players = { new scrPlayer() };
    public readonly scrMistakesManager mistakesManager = new scrMistakesManager();

    public bool AnyValidInputWasTriggered() => !controller.paused && RDInput.GetMain(ButtonState.WentDown) > 0;
}

public class scrFailBar
{
    public float overloadCounter;
}

// The player's state, and death. PlayerInput.cs turns keys into hits, and PlayerHit.cs has the hit.
public partial class scrPlayer : ADOBase
{
    const float DrainPerBeat = 0.4f;

    public bool alive = true, responsive = true, midspinInfiniteMargin, isReunifying;
    public int consecMultipressCounter, tapsOnThisFloor;
    public float lockInput;
    public double lastHit;
    public readonly List<double> keyTimes = new List<double>();
    public readonly List<AnyKeyCode> holdKeys = new List<AnyKeyCode>();
    public readonly scrFailBar failBar = new scrFailBar();
    public readonly PlanetarySystem planetarySystem = new PlanetarySystem();

    public scrMarginTracker marginTracker => scrMistakesManager.marginTrackers[0];
    public scrFloor currFloor => Planet.currfloor;
    public bool holding => holdKeys.Count > 0;

    scrPlanet Planet => planetarySystem.chosenPlanet;
    bool IsOverloaded => failBar.overloadCounter > 1 && !(isOfficialLevel && currFloor.seqID + 1 > 0.96 * lm.listFloors.Count);

    public void Rewind()
    {
        alive = responsive = true;
        midspinInfiniteMargin = false;
        lockInput = failBar.overloadCounter = tapsOnThisFloor = consecMultipressCounter = 0;
        keyTimes.Clear();
        holdKeys.Clear();
    }

    internal void StartOn(scrFloor floor)
    {
        planetarySystem.chosenPlanet = planetarySystem.allPlanets[0];
        planetarySystem.Adopt(floor);
        Planet.StartOn(floor);
        lastHit = floor.entryTime;
    }

    // In seconds of the song.
    public void LockInput(float seconds)
    {
        if (seconds <= 0)
            return;

        lockInput = seconds;
        responsive = false;
    }

    public void UpdateLockInput()
    {
        if (lockInput > 0 && (lockInput -= Time.deltaTime * conductor.song.pitch) <= 0)
            responsive = true;
    }

    void Update()
    {
        if (controller.state != States.PlayerControl || controller.paused)
            return;

        failBar.overloadCounter = Math.Max(0, failBar.overloadCounter - DrainPerBeat * Time.deltaTime * conductor.song.pitch * conductor.bpm / 60);
        if (IsOverloaded)
            Overload();
    }

    void Overload()
    {
        Die(true);
        if (controller.noFail)
            failBar.overloadCounter = 0.5f;
    }

    public void Die(bool overload = false, bool multipress = false, string failMessage = "", bool hitbox = false)
    {
        if (!hitbox && ((!controller.gameworld && !currFloor.freeroam) || RDC.auto || currFloor.LeadsToAuto))
            return;

        if (!hitbox && (controller.noFail || currFloor.isSafe)) {
            Planet.MarkFail();
            if (!overload) {
                controller.noFailInfiniteMargin = true;
                Strike(null, false);
                controller.noFailInfiniteMargin = false;
            }
        } else if (alive) {
            alive = false;
            controller.FailAction();
        }
    }
}
