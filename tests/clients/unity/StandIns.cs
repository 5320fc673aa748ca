// Stand-ins for the parts of Unity's API that the client uses, with a player that calls a script's
// messages in the order of Unity's manual. Nothing moves by itself: a game sets every value.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    using SceneManagement;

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
            // No reading of the navmesh can take so long that the next is put off.
            Time.unscaledTime += 1000;
        }

        /// <summary>As the editor does during Play: static fields are reset, and open files stay open.</summary>
        public static void Recompile()
        {
            var scripts = All.OfType<MonoBehaviour>().Where(script => script.isActiveAndEnabled).ToList();
            foreach (var script in scripts) Send(script, "OnDisable");
            foreach (var field in typeof(Jamscope.Sender).GetFields(Any).Where(field => field.IsStatic && !field.IsInitOnly && !field.IsLiteral))
                field.SetValue(null, null);
            SceneManager.ForgetListeners();
            foreach (var script in scripts) Send(script, "OnEnable");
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
            Player.Send(target, "OnDisable");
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
        public readonly Transform transform;
        public string name, tag;
        public bool activeInHierarchy = true;
        public Scene scene = new Scene { name = "Room" };

        public GameObject(string name)
        {
            this.name = name;
            transform = new Transform { gameObject = this };
            Player.All.Add(this);
        }

        public T AddComponent<T>() where T : Component, new()
        {
            var component = new T { gameObject = this };
            Player.All.Add(component);
            Player.Deserialize(component);
            Player.Send(component, "Awake");
            Player.Send(component, "OnEnable");
            return component;
        }

        public T[] GetComponents<T>() where T : Component { return Player.All.OfType<T>().Where(part => part.gameObject == this).ToArray(); }
        public T GetComponent<T>() where T : Component { return GetComponents<T>().FirstOrDefault(); }
        public bool CompareTag(string other) { return tag == other; }

        public static GameObject[] FindGameObjectsWithTag(string tag) { return Player.All.OfType<GameObject>().Where(found => found.tag == tag && found.activeInHierarchy).ToArray(); }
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

    public class Transform : Component
    {
        public Transform parent;
        public Vector3 position, forward, lossyScale = new Vector3(1, 1, 1);
        public Quaternion rotation;
        public Matrix4x4 localToWorldMatrix { get { return new Matrix4x4 { origin = position }; } }
    }

    public class Camera : Behaviour { public static Camera main; public bool orthographic; }
    public class Mesh : Object { public Vector3[] vertices; public int[] triangles; }
    public class Rigidbody2D : Component { public RigidbodyType2D bodyType; }
    public enum RigidbodyType2D { Dynamic, Kinematic, Static }

    public class Collider : Component { public bool isTrigger; public Bounds bounds; }

    /// <summary>It is a box round its object's position.</summary>
    public class Collider2D : Behaviour
    {
        public Rigidbody2D attachedRigidbody;
        public bool isTrigger;
        public Bounds bounds;
        public uint GetShapeHash() { return (uint)bounds.extents.GetHashCode(); }

        public Mesh CreateMesh(bool useBodyPosition, bool useBodyRotation)
        {
            var corners = new[] { 0, 1, 3, 2 }.Select(corner => new Vector3((corner % 2 * 2 - 1) * bounds.extents.x, (corner / 2 * 2 - 1) * bounds.extents.y, 0));
            return new Mesh { vertices = corners.Select(corner => transform.position + corner).ToArray(), triangles = new[] { 0, 1, 2, 0, 2, 3 } };
        }
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public float magnitude { get { return (float)Math.Sqrt(x * x + y * y + z * z); } }
        public static Vector3 operator +(Vector3 a, Vector3 b) { return new Vector3(a.x + b.x, a.y + b.y, a.z + b.z); }
    }

    /// <summary>It never turns.</summary>
    public struct Quaternion { public static Vector3 operator *(Quaternion rotation, Vector3 point) { return point; } }

    public struct Matrix4x4
    {
        internal Vector3 origin;
        public static bool operator ==(Matrix4x4 a, Matrix4x4 b) { return a.Equals(b); }
        public static bool operator !=(Matrix4x4 a, Matrix4x4 b) { return !a.Equals(b); }
        public override bool Equals(object other) { return other is Matrix4x4 && origin.Equals(((Matrix4x4)other).origin); }
        public override int GetHashCode() { return origin.GetHashCode(); }
    }

    public struct Bounds { public Vector3 extents; }
    public static class Resources { public static T[] FindObjectsOfTypeAll<T>() where T : Object { return Player.All.OfType<T>().ToArray(); } }
    public static class Debug { public static bool isDebugBuild = true; }
    public static class Time { public static float time, unscaledTime, fixedDeltaTime = 0.02f; public static double fixedTimeAsDouble { get { return time; } } }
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
        internal static void ForgetListeners() { sceneLoaded = delegate { }; sceneUnloaded = delegate { }; }
        internal static void Unloaded() { sceneUnloaded(default(Scene)); }
    }
}

namespace UnityEngine.AI
{
    public class NavMeshPath { public Vector3[] corners = new Vector3[0]; }
    public struct NavMeshTriangulation { public Vector3[] vertices; public int[] indices; }
    public struct NavMeshHit { public Vector3 position; }
    public struct OffMeshLinkData { public Vector3 startPos, endPos; }

    public static class NavMesh
    {
        public const int AllAreas = -1;
        /// <summary>Three for each triangle.</summary>
        public static Vector3[] Corners = new Vector3[0];

        public static NavMeshTriangulation CalculateTriangulation()
        {
            return new NavMeshTriangulation { vertices = Corners.ToArray(), indices = Enumerable.Range(0, Corners.Length).ToArray() };
        }

        public static bool SamplePosition(Vector3 sourcePosition, out NavMeshHit hit, float maxDistance, int areaMask)
        {
            hit = new NavMeshHit { position = Corners.OrderBy(at => Math.Abs(at.x - sourcePosition.x) + Math.Abs(at.z - sourcePosition.z)).FirstOrDefault() };
            return Corners.Length > 0;
        }
    }

    public class NavMeshAgent : Behaviour
    {
        public bool isOnNavMesh = true, updateUpAxis = true, hasPath, pathPending, isStopped, isOnOffMeshLink;
        public Vector3 destination, desiredVelocity;
        public OffMeshLinkData currentOffMeshLinkData;
        public NavMeshPath path = new NavMeshPath();
        public float radius = 0.3f, stoppingDistance, remainingDistance;
    }
}

namespace Unity.AI.Navigation
{
    public class NavMeshLink : UnityEngine.MonoBehaviour
    {
        public UnityEngine.Vector3 startPoint { get; set; }
        public UnityEngine.Vector3 endPoint { get; set; }
        public bool bidirectional { get; set; }
    }
}

namespace Unity.Collections
{
    public enum Allocator { Temp }

    public struct NativeArray<T> : IDisposable where T : struct
    {
        internal T[] items;
        public int Length { get { return items.Length; } }
        public T this[int index] { get { return items[index]; } }
        public void Dispose() { }
    }
}

namespace Unity.Mathematics
{
    public struct float3
    {
        public float x, y, z;
        public static implicit operator UnityEngine.Vector3(float3 at) { return new UnityEngine.Vector3(at.x, at.y, at.z); }
    }
}

namespace Unity.Transforms
{
    public struct LocalToWorld : Entities.IComponentData { public Mathematics.float3 Position; }
}

namespace Unity.Entities
{
    using Collections;

    public interface IComponentData { }
    public struct Entity { public int Index, Version; }
    public struct ComponentType { public static ComponentType ReadOnly<T>() { return new ComponentType(); } }
    public class LateSimulationSystemGroup { }
    public class UpdateInGroupAttribute : Attribute { public UpdateInGroupAttribute(Type groupType) { } }

    /// <summary>Every query finds the same entities.</summary>
    public struct EntityQuery
    {
        public static Transforms.LocalToWorld[] Places = new Transforms.LocalToWorld[0];

        public NativeArray<Entity> ToEntityArray(Allocator allocator)
        {
            return new NativeArray<Entity> { items = Places.Select((place, index) => new Entity { Index = index, Version = 1 }).ToArray() };
        }

        public NativeArray<T> ToComponentDataArray<T>(Allocator allocator) where T : struct, IComponentData
        {
            return new NativeArray<T> { items = Places.Cast<T>().ToArray() };
        }
    }

    public abstract class SystemBase
    {
        bool isCreated;

        public bool Enabled { get; set; }

        public void Update()
        {
            if (!isCreated) OnCreate();
            isCreated = true;
            if (Enabled) OnUpdate();
        }

        protected EntityQuery GetEntityQuery(params ComponentType[] componentTypes) { return new EntityQuery(); }
        protected virtual void OnCreate() { }
        protected abstract void OnUpdate();
    }
}
