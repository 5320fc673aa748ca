// Games for the Unity client, on the stand-ins. But for the tag of an entity, they know nothing of Jamscope.
using System;
using System.Linq;
using Unity.AI.Navigation;
using Unity.Entities;
using UnityEngine;
using UnityEngine.AI;

// Games have classes of these names, which the client must not take for Unity's or for its own.
class SceneManager { }
class Path { }
class Link { }
class Socket { }

class Guard : MonoBehaviour
{
    public enum Mood { Idle, Patrol }

    public Mood State { get; set; }
}

static class Games
{
    public static void Play(string name)
    {
        Action<float> advance = null;
        Func<Action<float>> build = name == "yard" ? Yard : name == "bridge" ? Bridge : (Func<Action<float>>)Swarm;
        Player.LoadScene(UnityEngine.SceneManagement.LoadSceneMode.Single, () => advance = build());
        for (var seconds = 0f; seconds < 20; seconds += Time.fixedDeltaTime)
        {
            // Slow motion, as games do it.
            Time.fixedDeltaTime = seconds > 1 && seconds < 3 ? 0.002f : 0.02f;
            advance(seconds);
            Player.Step();
        }
    }

    static GameObject Box(string name, float x, float y, float halfWidth, float halfHeight)
    {
        var box = new GameObject(name);
        box.transform.position = new Vector3(x, y, 0);
        box.AddComponent<Collider2D>().bounds.extents = new Vector3(halfWidth, halfHeight, 0);
        return box;
    }

    // One walks through a door that has slid away and a crate that was destroyed, and on into a later wall.
    static Action<float> Yard()
    {
        var walker = Box("Goblin(Clone)", 1, 2, 0.3f, 0.3f);
        walker.tag = "Agent";
        Box("Hero", 1, 5, 0.3f, 0.3f).tag = "Player";
        Box("Trigger", 3, 2, 1, 3).GetComponent<Collider2D>().isTrigger = true;
        GameObject door = Box("Door", 9, 2, 1, 3), crate = Box("Crate", 14, 2, 1, 3), later = null;
        return seconds =>
        {
            walker.transform.position.x = 1 + 1.5f * seconds;
            if (seconds > 3) door.transform.position.y = 9;
            if (seconds > 4 && crate != null) UnityEngine.Object.Destroy(crate);
            if (seconds > 5 && later == null) later = Box("Later", 24, 2, 2, 3);
        };
    }

    static Vector3[] Floor(float x0, float z0, float x1, float z1, float y)
    {
        return new[] { 0, 2, 3, 0, 3, 1 }.Select(corner => new Vector3(corner % 2 == 0 ? x0 : x1, y, corner < 2 ? z0 : z1)).ToArray();
    }

    static NavMeshAgent Navigator(string name, Vector3 goal)
    {
        var agent = new GameObject(name).AddComponent<NavMeshAgent>();
        agent.hasPath = true;
        agent.destination = goal;
        agent.stoppingDistance = 0.4f;
        agent.gameObject.AddComponent<Guard>().State = Guard.Mood.Patrol;
        return agent;
    }

    static void Move(NavMeshAgent agent, Vector3 to, float remaining)
    {
        agent.transform.position = to;
        agent.remainingDistance = Math.Max(0, remaining);
        agent.desiredVelocity = new Vector3(remaining > 0 ? 2 : 0, 0, 0);
    }

    // A road in two tiles that share no vertex passes under a bridge with a ladder. One guard halts early.
    static Action<float> Bridge()
    {
        NavMesh.Corners = new[] { Floor(-10, -1, 10, 1, 3), Floor(-2, -10, 2, 4, 0), Floor(-1.5f, 4, 1.5f, 16, 0) }.SelectMany(floor => floor).ToArray();
        Box("Menu button", 0, 0, 1, 1).GetComponent<Collider2D>().isTrigger = true;
        var ladder = new GameObject("Ladder").AddComponent<NavMeshLink>();
        ladder.startPoint = new Vector3(1, 3, 0.8f);
        ladder.endPoint = new Vector3(1, 0, 2);
        NavMeshAgent climber = Navigator("Climber", new Vector3(1, 0, 12)), quitter = Navigator("Quitter", new Vector3(-1, 0, 15));
        Navigator("Pooled", new Vector3(0, 0, 15)).gameObject.activeInHierarchy = false;
        return seconds =>
        {
            var walked = 2 * seconds;
            Move(climber, walked < 10 ? new Vector3(walked - 9, 3, 0.8f) : new Vector3(1, 0, Math.Min(walked - 8, 12)), 20 - walked);
            Move(quitter, new Vector3(-1, 0, Math.Min(walked - 9, 8)), 17 - walked);
        };
    }

    static Action<float> Swarm()
    {
        var system = new Jamscope.EntitySender();
        EntityQuery.Places = new Unity.Transforms.LocalToWorld[3];
        return seconds =>
        {
            for (var index = 0; index < 3; index++) EntityQuery.Places[index].Position = new Unity.Mathematics.float3 { x = 2 * seconds, y = 5, z = 2 * index };
            system.Update();
        };
    }
}
