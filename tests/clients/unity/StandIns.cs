// Stand-ins for the parts of Unity's API that the client uses, with a player that calls a script's
// messages in the order of Unity's manual. They have no physics, no navmesh and no entities.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine.SceneManagement;

namespace UnityEngine
{
    public static class Player
    {
        const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

        internal static readonly List<Object> All = new List<Object>();
        static readonly HashSet<MonoBehaviour> started = new HashSet<MonoBehaviour>();
        static bool hasLoaded;

        /// <summary>Gives a new component its settings before Awake, as a scene file does.</summary>
        public static Action<Component> Deserialize = component => { };

        public static void LoadScene(LoadSceneMode mode, Action build)
        {
            if (!hasLoaded) Initialize(RuntimeInitializeLoadType.BeforeSceneLoad);
            if (hasLoaded && mode == LoadSceneMode.Single) Unload();
            build();
            SceneManager.Loaded(mode);
            if (!hasLoaded) Initialize(RuntimeInitializeLoadType.AfterSceneLoad);
            hasLoaded = true;
        }

        public static void Unload()
        {
            foreach (var found in All.OfType<GameObject>().ToList()) Object.Destroy(found);
            SceneManager.Unloaded();
        }

        public static void Step()
        {
            var scripts = All.OfType<MonoBehaviour>().Where(script => script.isActiveAndEnabled).OrderBy(Order).ToList();
            foreach (var script in scripts.Where(started.Add)) Send(script, "Start");
            foreach (var script in scripts) Send(script, "FixedUpdate");
            Time.time += Time.fixedDeltaTime;
        }

        internal static void Send(Object target, string message)
        {
            var method = target.GetType().GetMethod(message, Any);
            if (method != null) method.Invoke(target, null);
        }

        static int Order(MonoBehaviour script)
        {
            return script.GetType().GetCustomAttributes<DefaultExecutionOrder>().Sum(attribute => attribute.order);
        }

        static void Initialize(RuntimeInitializeLoadType moment)
        {
            foreach (var method in typeof(Player).Assembly.GetTypes().SelectMany(type => type.GetMethods(Any)))
                if (method.GetCustomAttributes<RuntimeInitializeOnLoadMethodAttribute>().Any(attribute => attribute.loadType == moment))
                    method.Invoke(null, null);
        }
    }

    public class Object
    {
        bool isDestroyed;

        public static void Destroy(Object target)
        {
            foreach (var part in Player.All.OfType<Component>().Where(part => part.gameObject == target).ToList()) Destroy(part);
            Player.Send(target, "OnDestroy");
            Player.All.Remove(target);
            target.isDestroyed = true;
        }

        static bool IsNull(Object value) { return ReferenceEquals(value, null) || value.isDestroyed; }
        public static bool operator ==(Object a, Object b)
        {
            return ReferenceEquals(a, null) ? IsNull(b) : ReferenceEquals(b, null) ? IsNull(a) : ReferenceEquals(a, b);
        }
        public static bool operator !=(Object a, Object b) { return !(a == b); }
        public override bool Equals(object other) { return this == other as Object; }
        public override int GetHashCode() { return base.GetHashCode(); }
    }

    public sealed class GameObject : Object
    {
        public readonly Transform transform = new Transform();
        public string name, tag;
        public bool activeInHierarchy = true;
        public Scene scene = new Scene { name = "Room" };

        public GameObject(string name)
        {
            this.name = name;
            Player.All.Add(this);
        }

        public T AddComponent<T>() where T : Component, new()
        {
            var component = new T { gameObject = this };
            Player.All.Add(component);
            Player.Deserialize(component);
            Player.Send(component, "Awake");
            return component;
        }

        public static GameObject[] FindGameObjectsWithTag(string tag) { return Player.All.OfType<GameObject>().Where(found => found.tag == tag).ToArray(); }
    }

    public class Component : Object
    {
        public GameObject gameObject;
        public Transform transform { get { return gameObject.transform; } }
    }

    public class Behaviour : Component
    {
        public bool enabled = true;
        public bool isActiveAndEnabled { get { return enabled && gameObject.activeInHierarchy; } }
    }

    public class MonoBehaviour : Behaviour { }
    public class Transform : Component { public Vector3 position, forward; }
    public class Camera : Behaviour { public static Camera main; public bool orthographic; }
    public class Mesh : Object { public Vector3[] vertices; public int[] triangles; }
    public class Rigidbody2D : Component { public RigidbodyType2D bodyType; }
    public enum RigidbodyType2D { Dynamic, Kinematic, Static }

    public class Collider2D : Behaviour
    {
        public Rigidbody2D attachedRigidbody;
        public bool isTrigger;
        public Mesh CreateMesh(bool useBodyPosition, bool useBodyRotation) { throw new NotSupportedException(); }
    }

    public struct Vector3 { public float x, y, z; }
    public struct Matrix4x4 { public static Matrix4x4 identity; }
    public struct Bounds { public Vector3 min, max; public void Expand(float amount) { throw new NotSupportedException(); } }
    public static class GeometryUtility { public static Bounds CalculateBounds(Vector3[] positions, Matrix4x4 transform) { throw new NotSupportedException(); } }
    public static class Resources { public static T[] FindObjectsOfTypeAll<T>() where T : Object { return Player.All.OfType<T>().ToArray(); } }
    public static class Debug { public static bool isDebugBuild = true; }
    public static class Time { public static float time, fixedDeltaTime = 0.02f; }
    public class UnityException : Exception { }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }

    public class DefaultExecutionOrder : Attribute
    {
        public readonly int order;
        public DefaultExecutionOrder(int order) { this.order = order; }
    }

    public enum RuntimeInitializeLoadType { AfterSceneLoad, BeforeSceneLoad }

    public class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public readonly RuntimeInitializeLoadType loadType;
        public RuntimeInitializeOnLoadMethodAttribute() { }
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType) { this.loadType = loadType; }
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene { public string name; }
    public enum LoadSceneMode { Single, Additive }

    public static class SceneManager
    {
        public static event Action<Scene, LoadSceneMode> sceneLoaded = delegate { };
        public static event Action<Scene> sceneUnloaded = delegate { };
        internal static void Loaded(LoadSceneMode mode) { sceneLoaded(default(Scene), mode); }
        internal static void Unloaded() { sceneUnloaded(default(Scene)); }
    }
}

namespace UnityEngine.AI
{
    public enum NavMeshPathStatus { PathComplete, PathPartial, PathInvalid }
    public class NavMeshPath { public Vector3[] corners; }
    public struct NavMeshTriangulation { public Vector3[] vertices; public int[] indices; }

    public static class NavMesh
    {
        public static NavMeshTriangulation CalculateTriangulation() { return new NavMeshTriangulation { vertices = new Vector3[0] }; }
    }

    public class NavMeshAgent : Behaviour
    {
        public bool isOnNavMesh, hasPath, pathPending;
        public Vector3 destination;
        public NavMeshPathStatus pathStatus;
        public NavMeshPath path;
        public float radius;
    }
}
