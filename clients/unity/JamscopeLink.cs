// Sends a Unity game's agents to Jamscope, where File > Listen for a game shows their jams.
//
// Put this file under Assets and press Play. In the editor and in development builds it sends every
// NavMeshAgent and every object with the tag Agent, with the navmesh or the static 2D colliders as
// the level. Jamscope.Sender.Link takes more: notes, drawings, and walls that change.
// For Entities, add JAMSCOPE_ENTITIES to the scripting define symbols, and JamscopeAgent to agents.
//
// No call waits for Jamscope. While it is away or slow, whole ticks are dropped.
// In a release build every call does nothing, and Sender.Link is still safe to use.
// MIT or Apache-2.0, as you choose.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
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
        // A take holds no more shapes than this.
        const int MostShapes = 200000;

        // Sender sets this in a release build, before any scene is loaded.
        internal static bool IsShipped { get; set; }

        // The level's lines with their order, which are sent again on each connection.
        readonly Dictionary<string, long> level = new Dictionary<string, long>();
        // Changes to the level, and what is lasting, outlive a dropped tick.
        readonly StringBuilder changes = new StringBuilder(), lasting = new StringBuilder(), tick = new StringBuilder();
        readonly MemoryStream unsent = new MemoryStream();
        string header;
        int port;
        Socket socket;
        IAsyncResult attempt;
        FileStream file;
        DateTime retryAt;
        long ticks, levelOrder;
        bool hasRows, hasBegun;

        public Link(double ticksASecond, int port = 7747) { Configure(ticksASecond, port); }

        internal void Configure(double ticksASecond, int toPort)
        {
            header = "tick,id,x,y,group,radius,goal_x,goal_y,state\n# fps: "
                + ticksASecond.ToString("0.###", CultureInfo.InvariantCulture) + "\n";
            port = toPort;
        }

        /// <summary>Whether this tick is being sent. The game can skip its own work if not.</summary>
        public bool IsOpen { get; private set; }

        // A paused game has no ticks to empty these, but it may go on drawing.
        bool HasRoom { get { return IsOpen && tick.Length + lasting.Length < 32 * Backlog; } }

        /// <summary>
        /// Writes to a file instead, flushed at every tick. Call it before the first. With the first agent,
        /// an earlier run.csv moves to run-1.csv, run-2.csv and so on.
        /// </summary>
        public void WriteTo(string path)
        {
            if (IsShipped) return;
            Dispose();
            file = OpenFile(path);
            Open();
        }

        public void Name(string name) { if (!IsShipped) AddToLevel("#@name," + OneLine(name) + "\n"); }
        /// <summary>The side of one of Jamscope's cells: about an agent's width.</summary>
        public void Cell(float side) { Shape("#@cell", side); }
        public void YPointsUp() { Shape("#@up"); }
        /// <summary>Two corners of a box, or a polygon, from this tick on. It covers earlier shapes.</summary>
        public void Wall(params float[] points) { Shape("#@wall", points); }
        public void Floor(params float[] points) { Shape("#@floor", points); }
        public void Exit(params float[] points) { Shape("#@exit", points); }

        public void Agent(long id, float x, float y, string group = "", string state = "",
            float? radius = null, float? goalX = null, float? goalY = null)
        {
            if (!IsOpen) return;
            hasRows = true;
            tick.Append(ticks).Append(',').Append(id.ToString(CultureInfo.InvariantCulture));
            Field(Field(tick, x), y).Append(',').Append(Word(group));
            Field(Field(Field(tick, radius), goalX), goalY).Append(',').Append(Word(state)).Append('\n');
        }

        /// <summary>An agent's path, until it is given another.</summary>
        public void Path(long id, params float[] points)
        {
            if (HasRoom) List(About("#@path,", id), points);
        }

        /// <summary>A line of text about an agent, until it is given another.</summary>
        public void Note(long id, string text)
        {
            if (HasRoom) About("#@note,", id).Append(',').Append(OneLine(text)).Append('\n');
        }

        /// <summary>This, Circle and Label draw at this tick only.</summary>
        public void Line(string category, params float[] points)
        {
            if (HasRoom) List(tick.Append("#@line,").Append(Word(category)), points);
        }

        public void Circle(string category, float x, float y, float radius)
        {
            if (HasRoom) List(tick.Append("#@circle,").Append(Word(category)), x, y, radius);
        }

        public void Label(string category, float x, float y, string text)
        {
            if (HasRoom) Field(Field(tick.Append("#@label,").Append(Word(category)), x), y).Append(',').Append(OneLine(text)).Append('\n');
        }

        public void EndTick()
        {
            if (IsShipped) return;
            ticks++;
            try
            {
                // A take begins with its first agent, since Jamscope cannot open one that has no rows.
                if (IsOpen && hasRows) SendTick();
                else if (!IsOpen && file == null) Connect();
            }
            catch (SocketException) { Disconnect(); }
            catch (IOException) { Disconnect(); }
            catch (UnauthorizedAccessException) { Disconnect(); }
            tick.Length = 0;
            if (lasting.Length <= 16 * Backlog) return;
            if (hasBegun) Disconnect();
            else lasting.Length = 0;
        }

        public void Dispose()
        {
            if (file != null) file.Dispose();
            Disconnect();
        }

        void Shape(string start, params float[] points)
        {
            if (IsShipped) return;
            var entry = new StringBuilder(start);
            List(entry, points);
            AddToLevel(entry.ToString());
        }

        // A repeated shape only moves to the end, so a door that opens and closes does not grow the level.
        void AddToLevel(string entry)
        {
            if (level.Count < MostShapes || level.ContainsKey(entry)) level[entry] = ++levelOrder;
            if (!IsOpen || !hasBegun) return;
            changes.Append(entry);
            // Jamscope has stopped reading, so start afresh.
            if (file == null && changes.Length > 16 * Backlog) Disconnect();
        }

        void SendTick()
        {
            if (!hasBegun)
            {
                if (file != null) BeginFile();
                Queue(header);
                foreach (var entry in level.OrderBy(pair => pair.Value)) changes.Append(entry.Key);
                hasBegun = true;
            }
            if (unsent.Length < Backlog)
            {
                Queue(changes.ToString() + tick + lasting + "#@end\n");
                changes.Length = lasting.Length = 0;
            }
            Flush();
        }

        static FileStream OpenFile(string path) { return new FileStream(path, FileMode.Append, FileAccess.Write, FileShare.Read); }

        // A file holds one take, so the one before moves aside. If it cannot, the new take gets the spare name.
        void BeginFile()
        {
            if (!file.CanSeek || file.Length == 0) return;
            string path = file.Name, spare;
            var extension = System.IO.Path.GetExtension(path);
            var number = 0;
            do spare = path.Substring(0, path.Length - extension.Length) + "-" + ++number + extension;
            while (File.Exists(spare));
            file.Dispose();
            try { File.Move(path, spare); }
            catch (IOException) { path = spare; }
            file = OpenFile(path);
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
            hasRows = hasBegun = false;
            ticks = changes.Length = lasting.Length = 0;
            unsent.SetLength(0);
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
        [Tooltip("A file to write instead of sending. Earlier takes in run.csv move to run-1.csv and so on.")] public string file = "";
        [Tooltip("About an agent's width.")] public float cellSize = 1;
        [Tooltip("Automatic is XY in a scene with 2D colliders, or with a camera that looks along z without perspective.")]
        public Ground ground;

        /// <summary>It is never null. The Sender takes it over, with any shapes that it was given earlier.</summary>
        public static Link Link { get { return link ?? (link = new Link(50)); } }

        static readonly Dictionary<GameObject, long> ids = new Dictionary<GameObject, long>();
        static Link link;
        static Sender current;
        static bool isFlat;
        static long nextId;
        static int pruneAt;

        readonly Dictionary<GameObject, NavMeshAgent> agents = new Dictionary<GameObject, NavMeshAgent>();
        float searchAt;
        bool hasTag = true;

        /// <summary>The second coordinate of a position on the ground.</summary>
        public static float Across(Vector3 at) { return isFlat ? at.y : at.z; }

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.BeforeSceneLoad)]
        static void Prepare()
        {
            Link.IsShipped = !Debug.isDebugBuild;
            // The editor may keep static fields from one run to the next.
            EndTake();
        }

        [RuntimeInitializeOnLoadMethod]
        static void Begin()
        {
            if (!Debug.isDebugBuild) return;
            SceneManager.sceneLoaded -= OnSceneLoaded;
            SceneManager.sceneLoaded += OnSceneLoaded;
            SceneManager.sceneUnloaded -= OnSceneUnloaded;
            SceneManager.sceneUnloaded += OnSceneUnloaded;
            OnSceneLoaded(default(Scene), LoadSceneMode.Single);
        }

        static void OnSceneLoaded(Scene scene, LoadSceneMode mode)
        {
            if (current == null) new GameObject("Jamscope").AddComponent<Sender>();
        }

        // Shapes that a scene gave while it was being destroyed are no part of the next level.
        static void OnSceneUnloaded(Scene scene)
        {
            if (current == null) EndTake();
        }

        static void EndTake()
        {
            if (link != null) link.Dispose();
            link = null;
            current = null;
            ids.Clear();
            nextId = pruneAt = 0;
        }

        void Awake()
        {
            if (Debug.isDebugBuild) BeginTake();
            else enabled = false;
        }

        // Only the newest Sender sends, so that no two write the same file or end the same tick.
        void BeginTake()
        {
            if (current != null) EndTake();
            current = this;
            searchAt = 0;
            Link.Configure(1.0 / Time.fixedDeltaTime, port);
            if (file != "") Link.WriteTo(file);
        }

        void OnDestroy()
        {
            if (current == this) EndTake();
        }

        void Start()
        {
            if (current == this) SendLevel();
        }

        void SendLevel()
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
            if (current == null && !Link.IsShipped)
            {
                // The Sender that took over from this one has gone.
                BeginTake();
                SendLevel();
            }
            if (current != this) return;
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
            if (Link.IsShipped) return 0;
            if (ids.TryGetValue(agent, out id)) return id;
            if (ids.Count >= pruneAt)
            {
                // Unity makes a destroyed object equal to null.
                foreach (var gone in ids.Keys.Where(known => known == null).ToList()) ids.Remove(gone);
                pruneAt = 2 * ids.Count + 64;
            }
            return ids[agent] = nextId++;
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

        protected override void OnCreate() { Enabled = UnityEngine.Debug.isDebugBuild; }

        // Entities move once a frame, so they go with the next fixed update's tick, and only once.
        protected override void OnUpdate()
        {
            var link = Sender.Link;
            if (!link.IsOpen || sentAt == UnityEngine.Time.fixedTimeAsDouble) return;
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
