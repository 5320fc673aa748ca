// Sends a Unity game's agents to Jamscope, where File > Listen for a game shows their jams.
//
// Put this file under Assets and press Play. In the editor and in development builds it sends every
// NavMeshAgent, every object with the tag Agent, and the player. The level is the navmesh with its links,
// or in 2D the static colliders. Jamscope.Sender.Link takes more: notes, drawings and exits.
// To change a setting, add the component JamscopeLink to a scene. The environment variable JAMSCOPE_PORT
// sets the port, and JAMSCOPE_FILE makes it write to that file.
// For Entities, add JAMSCOPE_ENTITIES to the scripting define symbols, and JamscopeAgent to agents.
//
// No call waits for Jamscope. While it is away or slow, whole ticks are dropped.
// In a release build every call does nothing, and Sender.Link is still safe to use.
// MIT or Apache-2.0, as you choose.
namespace Jamscope
{
    // In here, these come before a game's own classes of the same names, such as SceneManager.
    using System;
    using System.Collections.Generic;
    using System.Globalization;
    using System.IO;
    using System.Linq;
    using System.Net;
    using System.Net.Sockets;
    using System.Reflection;
    using System.Text;
#if UNITY_5_3_OR_NEWER
    using UnityEngine;
    using UnityEngine.AI;
    using UnityEngine.SceneManagement;
#endif
#if JAMSCOPE_ENTITIES
    using Unity.Collections;
    using Unity.Entities;
    using Unity.Transforms;
#endif

    /// <summary>What a game may say of an agent beside where it is.</summary>
    public struct Details
    {
        /// <summary>What findings call it, in place of its id. It is read when the id is first sent.</summary>
        public string Name;
        public string Group, State;
        public float? Radius, GoalX, GoalY, GoalZ, StoppingDistance, DesiredSpeed;
        /// <summary>Whether its navigation says that the path is finished.</summary>
        public bool? Finished;
    }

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
        readonly StringBuilder navmesh = new StringBuilder();
        // The ids whose names have been sent.
        readonly HashSet<long> named = new HashSet<long>();
        readonly MemoryStream unsent = new MemoryStream();
        string header;
        int port;
        Socket socket;
        IAsyncResult attempt;
        FileStream file;
        DateTime retryAt;
        long ticks, levelOrder;
        bool hasRows, hasBegun, isNavMeshSent;

        // In a 3D game, this gives an agent that is sent by its place on the ground a height.
        internal Func<float, float, float> HeightAt { get; set; }

        public Link(double ticksASecond, int port = 7747) { Configure(ticksASecond, port, ""); }

        internal void Configure(double ticksASecond, int toPort, string path)
        {
            header = "tick,id,x,y,group,radius,goal_x,goal_y,state,z,goal_z,stopping_distance,desired_speed,finished\n# fps: "
                + ticksASecond.ToString("0.###", CultureInfo.InvariantCulture) + "\n";
            if (toPort == 0 || !int.TryParse(Setting("JAMSCOPE_PORT", ""), out port)) port = toPort;
            if (Setting("JAMSCOPE_FILE", path) != "") WriteTo(path);
        }

        static string Setting(string variable, string otherwise)
        {
            var value = Environment.GetEnvironmentVariable(variable);
            return string.IsNullOrEmpty(value) ? otherwise : value;
        }

        /// <summary>Whether this tick is being sent. The game can skip its own work if not.</summary>
        public bool IsOpen { get; private set; }

        internal bool HasRows { get { return hasRows; } }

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
            file = OpenFile(Setting("JAMSCOPE_FILE", path));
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

        /// <summary>
        /// Begins a 3D navigation mesh, in place of any other. Give all its parts before the tick ends. Its regions
        /// are joined where their edges are within `across` of each other, and within `height` above.
        /// </summary>
        public void BeginNavMesh(float across = 0, float height = 0)
        {
            navmesh.Length = 0;
            AddToNavMesh("#@navmesh", across, height);
        }

        /// <summary>The faces that follow are another region or tile, with vertices of its own.</summary>
        public void Region() { AddToNavMesh("#@region"); }
        /// <summary>A polygon of the mesh, as x, y and z for each corner.</summary>
        public void Face(params float[] corners) { AddToNavMesh("#@face", corners); }
        /// <summary>A way off the mesh, such as a ladder. The ends are x, y and z for each.</summary>
        public void OffMeshLink(bool twoWay, params float[] ends) { AddToNavMesh("#@link", ends.Concat(new[] { twoWay ? 1f : 0f }).ToArray()); }

        public void Agent(long id, float x, float y, string group = "", string state = "",
            float? radius = null, float? goalX = null, float? goalY = null)
        {
            Agent(id, x, y, new Details { Group = group, State = state, Radius = radius, GoalX = goalX, GoalY = goalY });
        }

        public void Agent(long id, float x, float y, Details details)
        {
            if (!IsOpen) return;
            if (HeightAt == null) AddRow(id, x, y, null, details);
            else AddRow(id, x, HeightAt(x, y), y, details);
        }

        /// <summary>An agent of a 3D game, on the game's own axes. Paths and drawings stay on the ground.</summary>
        public void Agent3D(long id, float x, float y, float z, Details details = default(Details))
        {
            if (IsOpen) AddRow(id, x, y, z, details);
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

        public void EndTick() { EndTick(1); }

        internal void DropTick()
        {
            tick.Length = 0;
            hasRows = hasBegun;
        }

        internal void EndTick(long ticksToNext)
        {
            if (IsShipped) return;
            ticks += ticksToNext;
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

        void AddRow(long id, float x, float y, float? z, Details details)
        {
            hasRows = true;
            if (named.Count == MostShapes) named.Clear();
            if (!string.IsNullOrEmpty(details.Name) && named.Add(id)) About("#@agent,", id).Append(',').Append(OneLine(details.Name)).Append('\n');
            tick.Append(ticks).Append(',').Append(id.ToString(CultureInfo.InvariantCulture));
            Field(Field(tick, x), y).Append(',').Append(Word(details.Group));
            Field(Field(Field(tick, details.Radius), details.GoalX), details.GoalY).Append(',').Append(Word(details.State));
            Field(Field(Field(Field(tick, z), details.GoalZ), details.StoppingDistance), details.DesiredSpeed);
            tick.Append(details.Finished == null ? ",\n" : details.Finished.Value ? ",1\n" : ",0\n");
        }

        void AddToNavMesh(string start, params float[] values)
        {
            if (IsShipped) return;
            List(navmesh.Append(start), values);
            isNavMeshSent = false;
        }

        void Shape(string start, params float[] points)
        {
            if (IsShipped) return;
            var entry = new StringBuilder(start);
            List(entry, points);
            AddToLevel(entry.ToString());
        }

        // A repeated shape only moves to the end, so a door that opens and closes does not grow the level.
        internal void AddToLevel(string entry)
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
                if (!isNavMeshSent) changes.Append(navmesh.ToString());
                isNavMeshSent = true;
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
            hasRows = hasBegun = isNavMeshSent = false;
            named.Clear();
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
    /// <summary>Unity lets a scene have only the component that is named like its file.</summary>
    [DefaultExecutionOrder(10000)]
    public sealed class JamscopeLink : Sender { }

    /// <summary>Finds the level and the agents. It makes itself; put a JamscopeLink in a scene only to change its settings.</summary>
    [DefaultExecutionOrder(10000)]
    public class Sender : MonoBehaviour
    {
        public enum Ground { Automatic, XZ, XY }

        const float SearchSeconds = 0.25f;

        public int port = 7747;
        [Tooltip("A file to write instead of sending. Earlier takes in run.csv move to run-1.csv and so on.")] public string file = "";
        [Tooltip("About an agent's width. With 0 it is the width of the first agent.")] public float cellSize;
        [Tooltip("Automatic goes by the first agent: XY if it has a 2D collider or lies in that plane.")]
        public Ground ground;

        /// <summary>It is never null. The Sender takes it over, with any shapes that it was given earlier.</summary>
        public static Link Link { get { return link ?? (link = new Link(50)); } }

        static readonly Dictionary<GameObject, long> ids = new Dictionary<GameObject, long>();
        static Link link;
        static Sender current;
        static long nextId;
        static int pruneAt;
        // A recompile during Play resets static fields and restores others, so a take's state is all static.
        static Dictionary<GameObject, TrackedAgent> agents;
        static ILevel level;
        static bool isFlat, hasAgentTag;
        static float searchAt, tickSeconds;
        // The share of a tick that the game's time has gone on since the latest rows.
        static double clock;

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
            WatchScenes();
            OnSceneLoaded(default(Scene), LoadSceneMode.Single);
        }

        static void WatchScenes()
        {
            SceneManager.sceneLoaded -= OnSceneLoaded;
            SceneManager.sceneLoaded += OnSceneLoaded;
            SceneManager.sceneUnloaded -= OnSceneUnloaded;
            SceneManager.sceneUnloaded += OnSceneUnloaded;
        }

        static void OnSceneLoaded(Scene scene, LoadSceneMode mode)
        {
            if (current == null) new GameObject("Jamscope").AddComponent<JamscopeLink>();
            searchAt = 0;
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

        // Unity calls this and OnDisable round a recompile too, and neither Awake nor OnDestroy.
        protected void OnEnable()
        {
            if (Debug.isDebugBuild) BeginTake();
            else enabled = false;
        }

        protected void OnDisable()
        {
            if (current == this) EndTake();
        }

        // Only the newest Sender sends, so that no two write the same file or end the same tick.
        void BeginTake()
        {
            if (current != null) EndTake();
            WatchScenes();
            current = this;
            agents = new Dictionary<GameObject, TrackedAgent>();
            level = null;
            hasAgentTag = true;
            clock = searchAt = 0;
            tickSeconds = Time.fixedDeltaTime;
            ChooseGround(null);
            Link.Configure(1.0 / tickSeconds, port, file);
        }

        void ChooseGround(TrackedAgent first)
        {
            var view = Camera.main;
            var looksFlat = view != null && view.orthographic && view.transform.forward.z > 0.99f;
            isFlat = ground == Ground.Automatic ? (first == null ? null : first.IsFlat) ?? looksFlat : ground == Ground.XY;
        }

        // A game's own scripts may call Across in their first FixedUpdate.
        protected void Start()
        {
            if (current == this) FindAgents();
        }

        static void BeginLevel(TrackedAgent first)
        {
            current.ChooseGround(first);
            var width = first == null ? null : 2 * first.Radius;
            Link.Name(current.gameObject.scene.name);
            Link.AddToLevel("#@engine,unity\n");
            Link.Cell(current.cellSize > 0 ? current.cellSize : width > 0 ? width.Value : 1);
            Link.YPointsUp();
            if (!isFlat) Link.AddToLevel("# up: y\n");
            level = isFlat ? (ILevel)new Colliders() : new BakedMesh();
        }

        /// <summary>Sends an agent that the Sender does not find by itself.</summary>
        public static void Agent(long id, Vector3 at, Details details = default(Details))
        {
            if (current == null) return;
            if (level == null) BeginLevel(null);
            if (isFlat) Link.Agent(id, at.x, at.y, details);
            else Link.Agent3D(id, at.x, at.y, at.z, details);
        }

        protected void FixedUpdate()
        {
            // The Sender that took over from this one may have gone.
            if (current == null && !Link.IsShipped) BeginTake();
            if (current != this) return;
            // A game in slow motion may shorten its fixed step to match.
            clock += Time.fixedDeltaTime / tickSeconds;
            var ticks = (long)(clock + 0.01);
            clock -= ticks;
            if (ticks == 0) Link.DropTick();
            else SendTick(ticks);
        }

        static void SendTick(long ticks)
        {
            var isSearch = Link.IsOpen && Time.time >= searchAt;
            if (isSearch) FindAgents();
            if (level == null && Link.HasRows)
            {
                // The game's own rows of this tick were written before it was known whether they have a height.
                BeginLevel(null);
                Link.DropTick();
            }
            if (level != null && Link.IsOpen)
            {
                foreach (var agent in agents.Values) agent.Send(isFlat, isSearch);
                level.SendChanges(agents, isSearch);
            }
            Link.EndTick(ticks);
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

        // One that comes back from a pool is another agent.
        internal static void Forget(GameObject agent) { ids.Remove(agent); }

        static void FindAgents()
        {
            searchAt = Time.time + SearchSeconds;
            var found = Active<NavMeshAgent>().Select(agent => agent.gameObject).ToList();
            try
            {
                if (hasAgentTag) found.AddRange(GameObject.FindGameObjectsWithTag("Agent"));
            }
            catch (UnityException) { hasAgentTag = false; }
            // A game may switch a NavMeshAgent off for a while, to move its object by other means.
            foreach (var gone in agents.Keys.Where(known => known == null || !known.activeInHierarchy).ToList())
            {
                agents.Remove(gone);
                Forget(gone);
            }
            if (level != null || found.Count > 0) found.AddRange(GameObject.FindGameObjectsWithTag("Player"));
            foreach (var agent in found.Where(each => !agents.ContainsKey(each))) agents[agent] = new TrackedAgent(agent);
            if (level == null && found.Count > 0) BeginLevel(agents[found[0]]);
        }

        internal static List<T> Active<T>() where T : Behaviour
        {
            return new List<T>(Resources.FindObjectsOfTypeAll<T>()).FindAll(found => found.isActiveAndEnabled);
        }

        internal static float[] OnGround(params Vector3[] points) { return points.SelectMany(at => new[] { at.x, Across(at) }).ToArray(); }
        internal static float[] InSpace(params Vector3[] points) { return points.SelectMany(at => new[] { at.x, at.y, at.z }).ToArray(); }
    }

    /// <summary>What the engine knows of one agent.</summary>
    sealed class TrackedAgent
    {
        static readonly string[] StateFields = { "state", "currentstate", "m_state", "m_currentstate" };

        public readonly NavMeshAgent Navigator;
        readonly GameObject body;
        readonly bool isPlayer;
        readonly string name;
        readonly Func<object> state;
        Vector3[] path = new Vector3[0];

        public TrackedAgent(GameObject agent)
        {
            body = agent;
            Navigator = agent.GetComponent<NavMeshAgent>();
            isPlayer = agent.CompareTag("Player");
            name = agent.name.EndsWith("(Clone)") ? agent.name.Replace("(Clone)", "").Trim() + Sender.IdOf(agent) : agent.name;
            Radius = FindRadius();
            state = agent.GetComponents<MonoBehaviour>().Where(script => script != null).Select(FindState).FirstOrDefault(found => found != null);
        }

        public float? Radius { get; private set; }

        /// <summary>It is null if nothing on the agent says.</summary>
        public bool? IsFlat
        {
            get
            {
                if (body.GetComponent<Collider2D>() != null || Navigator != null && !Navigator.updateUpAxis) return true;
                return Navigator != null || body.GetComponent<Collider>() != null ? false : (bool?)null;
            }
        }

        float? FindRadius()
        {
            var flat = body.GetComponents<Collider2D>().FirstOrDefault(collider => !collider.isTrigger);
            if (flat != null) return Math.Min(flat.bounds.extents.x, flat.bounds.extents.y);
            var solid = body.GetComponents<Collider>().FirstOrDefault(collider => !collider.isTrigger);
            if (solid != null) return Math.Min(solid.bounds.extents.x, solid.bounds.extents.z);
            return Navigator == null ? (float?)null : Navigator.radius * Math.Abs(body.transform.lossyScale.x);
        }

        // A game most often keeps a state in a field of one of its agent's scripts.
        static Func<object> FindState(MonoBehaviour script)
        {
            const BindingFlags own = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.DeclaredOnly;
            for (var type = script.GetType(); type != typeof(MonoBehaviour); type = type.BaseType)
            {
                // An automatic property keeps its value in a field called <State>k__BackingField.
                var field = type.GetFields(own).FirstOrDefault(each => StateFields.Contains(each.Name.TrimStart('_', '<').Split('>')[0].ToLowerInvariant()));
                if (field != null) return () => field.GetValue(script);
            }
            return null;
        }

        public void Send(bool isFlat, bool withPath)
        {
            if (body == null || !body.activeInHierarchy) return;
            var said = state == null ? null : state();
            var details = new Details { Name = name, Radius = Radius };
            details.State = isPlayer ? "player" : said is Enum || said is string ? said.ToString() : said == null ? "" : said.GetType().Name;
            var hasPath = Navigator != null && Navigator.isActiveAndEnabled && Navigator.isOnNavMesh && (Navigator.hasPath || Navigator.pathPending);
            if (hasPath)
            {
                var goal = Navigator.destination;
                details.GoalX = goal.x;
                details.GoalY = goal.y;
                details.GoalZ = isFlat ? (float?)null : goal.z;
                details.StoppingDistance = Navigator.stoppingDistance;
                details.Finished = !Navigator.pathPending && Navigator.remainingDistance <= Navigator.stoppingDistance + 0.01f;
                details.DesiredSpeed = Navigator.isStopped ? 0 : Navigator.desiredVelocity.magnitude;
            }
            Sender.Agent(Sender.IdOf(body), body.transform.position, details);
            if (!withPath) return;
            var corners = hasPath ? Navigator.path.corners : new Vector3[0];
            if (!corners.SequenceEqual(path)) Sender.Link.Path(Sender.IdOf(body), Sender.OnGround(corners));
            path = corners;
        }
    }

    interface ILevel
    {
        void SendChanges(Dictionary<GameObject, TrackedAgent> agents, bool isSearch);
    }

    /// <summary>A 2D level's static colliders. Unity has no event for a change, so some are looked at in every tick.</summary>
    sealed class Colliders : ILevel
    {
        const int LooksATick = 64;

        sealed class Source
        {
            public Collider2D Collider;
            public uint Shape;
            public Matrix4x4 Place;
            public Dictionary<string, float[]> Walls = new Dictionary<string, float[]>();
        }

        readonly List<Source> sources = new List<Source>();
        readonly HashSet<Collider2D> known = new HashSet<Collider2D>();
        int next;
        bool hasSearched;

        public void SendChanges(Dictionary<GameObject, TrackedAgent> agents, bool isSearch)
        {
            if (isSearch || !hasSearched)
            {
                hasSearched = true;
                sources.RemoveAll(source => source.Collider == null && source.Walls.Count == 0);
                known.RemoveWhere(collider => collider == null);
                foreach (var collider in Sender.Active<Collider2D>().Where(known.Add))
                {
                    sources.Add(new Source { Collider = collider });
                    LookAt(sources[sources.Count - 1], agents);
                }
            }
            for (var look = 0; look < Math.Min(LooksATick, sources.Count); look++) LookAt(sources[next = (next + 1) % sources.Count], agents);
        }

        static bool IsWall(Collider2D collider, Dictionary<GameObject, TrackedAgent> agents)
        {
            if (collider == null || !collider.isActiveAndEnabled || collider.isTrigger) return false;
            for (var part = collider.transform; part != null; part = part.parent)
                if (agents.ContainsKey(part.gameObject) || part.gameObject.CompareTag("Player")) return false;
            return collider.attachedRigidbody == null || collider.attachedRigidbody.bodyType == RigidbodyType2D.Static;
        }

        void LookAt(Source source, Dictionary<GameObject, TrackedAgent> agents)
        {
            var isWall = IsWall(source.Collider, agents);
            var shape = isWall ? source.Collider.GetShapeHash() : 0;
            var place = isWall ? source.Collider.transform.localToWorldMatrix : default(Matrix4x4);
            if (shape == source.Shape && place == source.Place) return;
            var before = source.Walls;
            source.Shape = shape;
            source.Place = place;
            source.Walls = isWall ? Triangles(source.Collider) : new Dictionary<string, float[]>();
            var gone = before.Where(wall => !source.Walls.ContainsKey(wall.Key)).Select(wall => wall.Value).ToList();
            gone.ForEach(Sender.Link.Floor);
            // Floor that is laid over a wall that has gone also covers what overlapped that.
            var around = Box(gone.SelectMany(wall => wall).ToArray());
            var covered = gone.Count == 0 ? new float[0][] : sources.SelectMany(other => other.Walls.Values).Where(wall => Meet(Box(wall), around));
            foreach (var wall in source.Walls.Where(wall => !before.ContainsKey(wall.Key)).Select(wall => wall.Value).Union(covered)) Sender.Link.Wall(wall);
        }

        // The least x and y of some points, and then the greatest.
        static float[] Box(float[] points)
        {
            var box = new[] { float.MaxValue, float.MaxValue, float.MinValue, float.MinValue };
            for (var index = 0; index < points.Length; index++)
            {
                box[index % 2] = Math.Min(box[index % 2], points[index]);
                box[2 + index % 2] = Math.Max(box[2 + index % 2], points[index]);
            }
            return box;
        }

        static bool Meet(float[] a, float[] b) { return a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3]; }

        static Dictionary<string, float[]> Triangles(Collider2D collider)
        {
            var triangles = new Dictionary<string, float[]>();
            var mesh = collider.CreateMesh(true, true);
            if (mesh == null) return triangles;
            var corners = mesh.vertices;
            var indices = mesh.triangles;
            for (var at = 0; at + 2 < indices.Length; at += 3)
            {
                var points = Sender.OnGround(corners[indices[at]], corners[indices[at + 1]], corners[indices[at + 2]]);
                triangles[string.Join(" ", points)] = points;
            }
            UnityEngine.Object.Destroy(mesh);
            return triangles;
        }
    }

    /// <summary>A 3D level's navmesh and links. Unity has no event for a rebake or a carve, so it is read again now and then.</summary>
    sealed class BakedMesh : ILevel
    {
        // It spends no more than one part in this many of the game's time on reading the mesh.
        const int Thrift = 100;

        // Each is its two ends and then 1 if it leads back too. Those that a bake made are known once an agent uses them.
        readonly List<float[]> usedLinks = new List<float[]>();
        Vector3[] sentCorners = new Vector3[0];
        float[] sentLinks = new float[0];
        float readAt;

        public BakedMesh() { Sender.Link.HeightAt = HeightAt; }

        static float HeightAt(float x, float z)
        {
            NavMeshHit hit;
            return NavMesh.SamplePosition(new Vector3(x, 0, z), out hit, 1000, NavMesh.AllAreas) ? hit.position.y : 0;
        }

        public void SendChanges(Dictionary<GameObject, TrackedAgent> agents, bool isSearch)
        {
            foreach (var agent in agents.Values)
            {
                if (agent.Navigator == null || !agent.Navigator.isActiveAndEnabled || !agent.Navigator.isOnOffMeshLink) continue;
                var used = agent.Navigator.currentOffMeshLinkData;
                var link = Ends(used.startPos, used.endPos, false);
                // A wide link is entered at another place each time.
                if (!usedLinks.Any(known => known.Zip(link, (a, b) => Math.Abs(a - b)).Max() < 4 * agent.Navigator.radius)) usedLinks.Add(link);
            }
            if (Time.unscaledTime < readAt) return;
            var watch = System.Diagnostics.Stopwatch.StartNew();
            SendIfChanged();
            readAt = Time.unscaledTime + Math.Max(0.25f, Thrift * (float)watch.Elapsed.TotalSeconds);
        }

        void SendIfChanged()
        {
            var mesh = NavMesh.CalculateTriangulation();
            var corners = mesh.vertices;
            var links = Sender.Active<Behaviour>().Select(PlacedLink).Where(link => link != null).Concat(usedLinks).ToList();
            var values = links.SelectMany(link => link).ToArray();
            if (corners.Length == 0 || corners.SequenceEqual(sentCorners) && values.SequenceEqual(sentLinks)) return;
            sentCorners = corners;
            sentLinks = values;
            // The triangles of neighbouring tiles meet without sharing vertices, and nothing says where a tile ends.
            Sender.Link.BeginNavMesh(0.01f, 0.5f);
            for (var at = 0; at + 2 < mesh.indices.Length; at += 3)
            {
                Sender.Link.Region();
                Sender.Link.Face(Sender.InSpace(corners[mesh.indices[at]], corners[mesh.indices[at + 1]], corners[mesh.indices[at + 2]]));
            }
            foreach (var link in links) Sender.Link.OffMeshLink(link[6] > 0, link.Take(6).ToArray());
        }

        static float[] Ends(Vector3 from, Vector3 to, bool twoWay) { return Sender.InSpace(from, to).Concat(new[] { twoWay ? 1f : 0f }).ToArray(); }

        // NavMeshLink is in a package that a game may lack, and OffMeshLink is obsolete, so both are read by name.
        static float[] PlacedLink(Behaviour component)
        {
            var type = component.GetType();
            if (type.Name != "NavMeshLink" && type.Name != "OffMeshLink") return null;
            Func<string, object> read = name =>
            {
                var property = type.GetProperty(name);
                return property == null ? null : property.GetValue(component, null);
            };
            Func<string, Vector3?> end = name =>
            {
                var marker = read(name + "Transform") as Transform;
                var point = read(name + "Point") as Vector3?;
                if (marker != null) return marker.position;
                return point == null ? point : component.transform.position + component.transform.rotation * point.Value;
            };
            Vector3? from = end("start"), to = end("end");
            if (from == null || to == null || false.Equals(read("activated"))) return null;
            return Ends(from.Value, to.Value, true.Equals(read("bidirectional") ?? read("biDirectional")));
        }
    }
#endif

#if JAMSCOPE_ENTITIES
    /// <summary>Marks an entity as an agent to send.</summary>
    public struct JamscopeAgent : IComponentData { }

    [UpdateInGroup(typeof(LateSimulationSystemGroup))]
    public partial class EntitySender : SystemBase
    {
        EntityQuery agents;
        double sentAt = -1;

        protected override void OnCreate()
        {
            Enabled = UnityEngine.Debug.isDebugBuild;
            agents = GetEntityQuery(ComponentType.ReadOnly<JamscopeAgent>(), ComponentType.ReadOnly<LocalToWorld>());
        }

        // Entities move once a frame, so they go with the next fixed update's tick, and only once.
        protected override void OnUpdate()
        {
            if (!Sender.Link.IsOpen || sentAt == UnityEngine.Time.fixedTimeAsDouble) return;
            sentAt = UnityEngine.Time.fixedTimeAsDouble;
            using (var entities = agents.ToEntityArray(Allocator.Temp))
            using (var places = agents.ToComponentDataArray<LocalToWorld>(Allocator.Temp))
            {
                for (var index = 0; index < entities.Length; index++)
                    Sender.Agent((long)entities[index].Version << 32 | (uint)entities[index].Index, places[index].Position);
            }
        }
    }
#endif
}
