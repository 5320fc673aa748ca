// Sends a Unity game's agents to Jamscope, where File > Listen for a game shows their jams.
//
// Put this file under Assets and press Play. In the editor and in development builds it sends every
// NavMeshAgent and every object with the tag Agent, with the navmesh or the static 2D colliders as
// the level. Jamscope.Sender.Link takes more: notes, drawings, and walls that change.
// For Entities, add JAMSCOPE_ENTITIES to the scripting define symbols, and JamscopeAgent to agents.
//
// No call waits for Jamscope. While it is away or slow, whole ticks are dropped.
// MIT or Apache-2.0, as you choose.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Net;
using System.Net.Sockets;
using System.Text;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.SceneManagement;
#endif
#if JAMSCOPE_ENTITIES
using Unity.Entities;
using Unity.Transforms;
#endif

namespace Jamscope
{
    /// <summary>A game's end of the link. It needs nothing of Unity. Points are x, y, x, y and so on.</summary>
    public sealed class Link : IDisposable
    {
        const int Backlog = 1 << 20;
        const int RetryMs = 500;

        readonly string header;
        readonly int port;
        // The level is sent again on each connection, and what is lasting outlives a dropped tick.
        readonly StringBuilder level = new StringBuilder(), lasting = new StringBuilder(), tick = new StringBuilder();
        readonly MemoryStream unsent = new MemoryStream();
        Socket socket;
        IAsyncResult attempt;
        Stream file;
        DateTime retryAt;
        long ticks;
        int levelSent;

        public Link(double ticksASecond, int port = 7747)
        {
            header = "tick,id,x,y,group,radius,goal_x,goal_y,state\n# fps: "
                + ticksASecond.ToString("0.###", CultureInfo.InvariantCulture) + "\n";
            this.port = port;
        }

        /// <summary>Whether this tick is being sent. The game can skip its own work if not.</summary>
        public bool IsOpen { get; private set; }

        /// <summary>Writes to a file instead, flushed at every tick. Call it before the first.</summary>
        public void WriteTo(string path)
        {
            file = new FileStream(path, FileMode.Create, FileAccess.Write, FileShare.Read);
            Open();
        }

        public void Name(string name) { level.Append("#@name,").Append(OneLine(name)).Append('\n'); }
        /// <summary>The side of one of Jamscope's cells: about an agent's width.</summary>
        public void Cell(float side) { List(level.Append("#@cell"), side); }
        public void YPointsUp() { level.Append("#@up\n"); }
        /// <summary>Two corners of a box, or a polygon, from this tick on. It covers earlier shapes.</summary>
        public void Wall(params float[] points) { List(level.Append("#@wall"), points); }
        public void Floor(params float[] points) { List(level.Append("#@floor"), points); }
        public void Exit(params float[] points) { List(level.Append("#@exit"), points); }

        public void Agent(long id, float x, float y, string group = "", string state = "",
            float? radius = null, float? goalX = null, float? goalY = null)
        {
            if (!IsOpen) return;
            tick.Append(ticks).Append(',').Append(id.ToString(CultureInfo.InvariantCulture));
            Field(Field(tick, x), y).Append(',').Append(Word(group));
            Field(Field(Field(tick, radius), goalX), goalY).Append(',').Append(Word(state)).Append('\n');
        }

        /// <summary>An agent's path, until it is given another.</summary>
        public void Path(long id, params float[] points)
        {
            if (IsOpen) List(About("#@path,", id), points);
        }

        /// <summary>A line of text about an agent, until it is given another.</summary>
        public void Note(long id, string text)
        {
            if (IsOpen) About("#@note,", id).Append(',').Append(OneLine(text)).Append('\n');
        }

        /// <summary>This, Circle and Label draw at this tick only.</summary>
        public void Line(string category, params float[] points) { List(tick.Append("#@line,").Append(Word(category)), points); }
        public void Circle(string category, float x, float y, float radius) { List(tick.Append("#@circle,").Append(Word(category)), x, y, radius); }
        public void Label(string category, float x, float y, string text)
        {
            Field(Field(tick.Append("#@label,").Append(Word(category)), x), y).Append(',').Append(OneLine(text)).Append('\n');
        }

        public void EndTick()
        {
            if (IsOpen && unsent.Length < Backlog)
            {
                Queue(level.ToString(levelSent, level.Length - levelSent) + tick + lasting + "#@end\n");
                levelSent = level.Length;
                lasting.Length = 0;
            }
            tick.Length = 0;
            ticks++;
            try
            {
                if (IsOpen) Flush();
                else if (file == null) Connect();
            }
            catch (SocketException) { Disconnect(); }
            catch (IOException) { Disconnect(); }
            if (lasting.Length > 16 * Backlog) Disconnect();
        }

        public void Dispose()
        {
            if (file != null) file.Dispose();
            Disconnect();
        }

        void Connect()
        {
            if (attempt != null && attempt.IsCompleted)
            {
                socket.EndConnect(attempt);
                socket.Blocking = false;
                Open();
            }
            else if (attempt == null && DateTime.UtcNow >= retryAt)
            {
                retryAt = DateTime.UtcNow.AddMilliseconds(RetryMs);
                socket = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp) { NoDelay = true };
                attempt = socket.BeginConnect(IPAddress.Loopback, port, null, null);
            }
        }

        void Open()
        {
            IsOpen = true;
            ticks = levelSent = lasting.Length = 0;
            unsent.SetLength(0);
            Queue(header);
        }

        void Disconnect()
        {
            if (socket != null) socket.Close();
            socket = null;
            attempt = null;
            IsOpen = false;
        }

        void Queue(string text)
        {
            var bytes = Encoding.UTF8.GetBytes(text);
            unsent.Position = unsent.Length;
            unsent.Write(bytes, 0, bytes.Length);
        }

        void Flush()
        {
            var bytes = unsent.GetBuffer();
            int length = (int)unsent.Length, sent = length;
            if (file != null)
            {
                file.Write(bytes, 0, length);
                file.Flush();
            }
            else
            {
                SocketError error;
                sent = Math.Max(0, socket.Send(bytes, 0, length, SocketFlags.None, out error));
                if (error != SocketError.Success && error != SocketError.WouldBlock) Disconnect();
            }
            Buffer.BlockCopy(bytes, sent, bytes, 0, length - sent);
            unsent.SetLength(length - sent);
        }

        StringBuilder About(string start, long id) { return lasting.Append(start).Append(id.ToString(CultureInfo.InvariantCulture)); }

        static StringBuilder Field(StringBuilder text, float? value)
        {
            return text.Append(',').Append(value.HasValue ? value.Value.ToString("G7", CultureInfo.InvariantCulture) : "");
        }

        static void List(StringBuilder text, params float[] values)
        {
            foreach (var value in values) Field(text, value);
            text.Append('\n');
        }

        static string OneLine(string text) { return (text ?? "").Replace('\n', ' ').Replace('\r', ' '); }
        static string Word(string text) { return OneLine(text).Replace(',', ' ').Replace('"', ' '); }
    }

#if UNITY_5_3_OR_NEWER
    /// <summary>Finds the level and the agents. It makes itself; put one in a scene only to change its settings.</summary>
    [DefaultExecutionOrder(10000)]
    public sealed class Sender : MonoBehaviour
    {
        public enum Ground { Automatic, XZ, XY }

        public int port = 7747;
        [Tooltip("A file to write instead of sending.")] public string file = "";
        [Tooltip("About an agent's width.")] public float cellSize = 1;
        [Tooltip("Automatic is XY in a scene with 2D colliders, or with a camera that looks along z without perspective.")]
        public Ground ground;

        public static Link Link { get; private set; }
        static Sender current;
        static bool isFlat;

        readonly Dictionary<GameObject, long> ids = new Dictionary<GameObject, long>();
        readonly Dictionary<GameObject, NavMeshAgent> agents = new Dictionary<GameObject, NavMeshAgent>();
        float searchAt;
        bool hasTag = true;

        /// <summary>The second coordinate of a position on the ground.</summary>
        public static float Across(Vector3 at) { return isFlat ? at.y : at.z; }

        [RuntimeInitializeOnLoadMethod]
        static void Begin()
        {
            SceneManager.sceneLoaded -= OnSceneLoaded;
            SceneManager.sceneLoaded += OnSceneLoaded;
            OnSceneLoaded(default(Scene), LoadSceneMode.Single);
        }

        static void OnSceneLoaded(Scene scene, LoadSceneMode mode)
        {
            if (Debug.isDebugBuild && current == null) new GameObject("Jamscope").AddComponent<Sender>();
        }

        void Awake()
        {
            current = this;
            Link = new Link(1.0 / Time.fixedDeltaTime, port);
            if (file != "") Link.WriteTo(file);
        }

        void OnDestroy()
        {
            if (current != this) return;
            Link.Dispose();
            Link = null;
        }

        void Start()
        {
            var colliders = Active<Collider2D>();
            var view = Camera.main;
            var looksFlat = colliders.Count > 0 || view != null && view.orthographic && view.transform.forward.z > 0.99f;
            isFlat = ground == Ground.Automatic ? looksFlat : ground == Ground.XY;
            Link.Name(gameObject.scene.name);
            Link.Cell(cellSize);
            Link.YPointsUp();
            if (isFlat) colliders.ForEach(SendCollider);
            else SendNavMesh();
        }

        static void SendCollider(Collider2D collider)
        {
            var body = collider.attachedRigidbody;
            if (collider.isTrigger || body != null && body.bodyType != RigidbodyType2D.Static) return;
            var mesh = collider.CreateMesh(true, true);
            if (mesh == null) return;
            SendTriangles(mesh.vertices, mesh.triangles, Link.Wall);
            Destroy(mesh);
        }

        static void SendNavMesh()
        {
            var mesh = NavMesh.CalculateTriangulation();
            if (mesh.vertices.Length == 0) return;
            var bounds = GeometryUtility.CalculateBounds(mesh.vertices, Matrix4x4.identity);
            bounds.Expand(2 * current.cellSize);
            Link.Wall(Points(bounds.min, bounds.max));
            SendTriangles(mesh.vertices, mesh.indices, Link.Floor);
        }

        static void SendTriangles(Vector3[] corners, int[] indices, Action<float[]> send)
        {
            for (var at = 0; at + 2 < indices.Length; at += 3)
                send(Points(corners[indices[at]], corners[indices[at + 1]], corners[indices[at + 2]]));
        }

        void FixedUpdate()
        {
            var isSearch = Link.IsOpen && Time.time >= searchAt;
            if (isSearch) FindAgents();
            foreach (var pair in agents)
            {
                if (!Link.IsOpen || pair.Key == null || !pair.Key.activeInHierarchy) continue;
                Vector3 at = pair.Key.transform.position;
                var agent = pair.Value;
                if (agent == null || !agent.isOnNavMesh)
                {
                    Link.Agent(IdOf(pair.Key), at.x, Across(at));
                    continue;
                }
                // One that has nowhere to go is at its goal, and so is not stuck.
                var goal = agent.hasPath || agent.pathPending ? agent.destination : at;
                Link.Agent(IdOf(pair.Key), at.x, Across(at), "", agent.pathStatus.ToString(), agent.radius, goal.x, Across(goal));
                if (isSearch) Link.Path(IdOf(pair.Key), Points(agent.path.corners));
            }
            Link.EndTick();
        }

        /// <summary>The id that an object is sent under, for Link.Note and Link.Path.</summary>
        public static long IdOf(GameObject agent)
        {
            long id;
            if (!current.ids.TryGetValue(agent, out id)) current.ids[agent] = id = current.ids.Count;
            return id;
        }

        void FindAgents()
        {
            searchAt = Time.time + 0.25f;
            agents.Clear();
            try
            {
                if (hasTag) foreach (var tagged in GameObject.FindGameObjectsWithTag("Agent")) agents[tagged] = null;
            }
            catch (UnityException) { hasTag = false; }
            foreach (var agent in Active<NavMeshAgent>()) agents[agent.gameObject] = agent;
        }

        static List<T> Active<T>() where T : Behaviour
        {
            return new List<T>(Resources.FindObjectsOfTypeAll<T>()).FindAll(found => found.isActiveAndEnabled);
        }

        static float[] Points(params Vector3[] corners)
        {
            var points = new float[2 * corners.Length];
            for (var index = 0; index < corners.Length; index++)
            {
                points[2 * index] = corners[index].x;
                points[2 * index + 1] = Across(corners[index]);
            }
            return points;
        }
    }
#endif

#if JAMSCOPE_ENTITIES
    /// <summary>Marks an entity as an agent to send.</summary>
    public struct JamscopeAgent : IComponentData { }

    [UpdateInGroup(typeof(LateSimulationSystemGroup))]
    public partial class EntitySender : SystemBase
    {
        double sentAt = -1;

        // Entities move once a frame, so they go with the next fixed update's tick, and only once.
        protected override void OnUpdate()
        {
            var link = Sender.Link;
            if (link == null || !link.IsOpen || sentAt == UnityEngine.Time.fixedTimeAsDouble) return;
            sentAt = UnityEngine.Time.fixedTimeAsDouble;
            foreach (var (place, entity) in SystemAPI.Query<RefRO<LocalToWorld>>().WithAll<JamscopeAgent>().WithEntityAccess())
            {
                Vector3 at = place.ValueRO.Position;
                link.Agent((long)entity.Version << 32 | (uint)entity.Index, at.x, Sender.Across(at));
            }
        }
    }
#endif
}
