// A small game for the Unity client, on the stand-ins. It reads its settings as tests/clients/godot/room.gd
// does, and RELEASE makes it a release build. The step `add` loads a scene beside the one before,
// and `recompile` keeps the scene.
// With the argument `busy` it makes many calls, and prints how many bytes the client holds after each kind.
using System;
using System.Threading;
using Jamscope;
using UnityEngine;
using UnityEngine.SceneManagement;

class Door : MonoBehaviour
{
    // Unity runs this before the Sender's Awake.
    void Awake()
    {
        for (var swing = 0; swing < 1000; swing++)
        {
            Sender.Link.Floor(0, 160, 16, 176);
            Sender.Link.Wall(0, 160, 16, 176);
        }
        Sender.Link.Floor(0, 160, 16, 176);
    }

    void FixedUpdate() { Sender.Link.Circle("sight", 8, 8, 4); }
    void OnDestroy() { Sender.Link.Wall(0, 160, 16, 176); }
}

class Walker : MonoBehaviour
{
    void FixedUpdate()
    {
        transform.position.x += 1;
        Sender.Link.Note(Sender.IdOf(gameObject), "walks");
    }
}

static class Rooms
{
    static string Setting(string name) { return Environment.GetEnvironmentVariable(name) ?? ""; }

    static void Main(string[] arguments)
    {
        Debug.isDebugBuild = Setting("RELEASE") == "";
        Player.Deserialize = component =>
        {
            var sender = component as Sender;
            if (sender != null && sender.gameObject.name == "Placed") sender.file = Setting("RUN_FILE");
        };
        if (arguments.Length == 0) Play(Setting("SCENES").Split(' '));
        else if (arguments[0] == "busy") Busy();
        else Games.Play(arguments[0]);
        Player.Unload();
    }

    static void Build(int agents)
    {
        new GameObject("Door").AddComponent<Door>();
        for (var number = 0; number < agents; number++)
            new GameObject("Walker") { tag = "Agent" }.AddComponent<Walker>().transform.position.z = 16 * number;
        if (Setting("RUN_FILE") == "") return;
        var sender = new GameObject("Placed").AddComponent<JamscopeLink>();
        if (sender.enabled != Debug.isDebugBuild) throw new Exception("A placed Sender must be on in debug builds only.");
    }

    static void Play(string[] steps)
    {
        for (var step = 0; step < steps.Length; step += 2)
        {
            var mode = step > 0 && steps[step - 1] == "add" ? LoadSceneMode.Additive : LoadSceneMode.Single;
            if (step > 0 && steps[step - 1] == "recompile") Player.Recompile();
            else Player.LoadScene(mode, () => Build(int.Parse(steps[step])));
            // A listener that wants one take has gone by the time of a later menu.
            var needsLink = step == 0 || steps[step] != "0";
            for (var deadline = DateTime.UtcNow.AddSeconds(30); needsLink && !Sender.Link.IsOpen; Thread.Sleep(5))
            {
                if (DateTime.UtcNow > deadline) throw new TimeoutException("The link never opened.");
                Player.Step();
            }
            for (var tick = 0; tick < 30; tick++) Player.Step();
        }
    }

    static void Busy()
    {
        Player.LoadScene(LoadSceneMode.Single, () => Build(1));
        for (var tick = 0; tick < 10; tick++) Player.Step();
        Console.WriteLine("busy");
        var before = GC.GetTotalMemory(true);
        Action printHeld = () => Console.WriteLine("held " + Math.Max(0, GC.GetTotalMemory(true) - before));
        // There are no ticks from here on, as in a paused game.
        var link = Sender.Link;
        for (var swing = 0; swing < 50000; swing++)
        {
            link.Wall(0, 0, 16, 16);
            link.Floor(0, 0, 16, 16);
            link.Exit(0, 0, 16, 16);
            link.Line("rays", 0, 0, 16, 16);
            link.Circle("sight", 0, 0, 4);
            link.Label("names", 0, 0, "door");
            var bullet = new GameObject("Bullet");
            link.Path(Sender.IdOf(bullet), 0, 0, 16, 16);
            link.Note(Sender.IdOf(bullet), "flies");
            UnityEngine.Object.Destroy(bullet);
        }
        printHeld();
        for (var lap = 0; lap < 2; lap++)
        {
            for (var x = 0; x < 200000; x++) link.Wall(x, lap);
            printHeld();
        }
    }
}
