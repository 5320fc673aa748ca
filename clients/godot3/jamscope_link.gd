# Sends a Godot 3 game's agents to Jamscope, where File > Listen for a game shows their jams.
#
# Add this as an AutoLoad and press Play. It sends the nodes of the group "agents" or, with none, the
# parents of navigation agents or else all kinematic bodies. With them go their states and the level: the
# walls in 2D, and the navigation mesh in 3D. An agent's script can say more with a method such as:
#
#     func jamscope_details():
#         return {"state": "chase", "goal": target, "radius": 8, "path": path, "note": "hp 3"}
#
# It never waits for Jamscope: while that is away or slow, whole ticks are dropped. It does nothing
# in a release build. MIT or Apache-2.0, as you choose.
extends Node

const BACKLOG = 1 << 20
const RETRY_MS = 500
# A take holds no more shapes than this. It also limits what is kept for one tick.
const MOST_LINES = 200000
# A larger crowd is sent at every second tick, every third and so on, so that it never slows the game.
const AGENTS_A_TICK = 80

# The environment variable JAMSCOPE_PORT overrides it.
export var port := 7747
# A file to write instead, such as "user://run.csv". It is flushed at every tick. It holds the newest
# scene that had agents, and earlier scenes and runs move to run-1.csv, run-2.csv and so on. The
# environment variable JAMSCOPE_FILE overrides it.
export var file_path := ""
# About an agent's width. With 0 it is a tile, or else the width of the first agent.
export var cell_size := 0.0

var _is_on := OS.is_debug_build()
var _peer := StreamPeerTCP.new()
var _file: File
var _is_open := false
var _retry_at := 0
var _file_retry_at := 0
var _scene_id := 0
# The game's own time in ticks, which runs slowly in slow motion, and the time of the next rows.
var _clock := 0.0
var _due := 0.0
var _crowd := Crowd.new()
var _walls := Walls.new()
var _floors := Floors.new()
# The game's own shapes are sent again on each connection, and _lasting outlives a dropped tick.
var _level := {}
var _lasting := PoolStringArray()
var _tick := PoolStringArray()
var _unsent := PoolByteArray()


# Two corners of a box, or a polygon, from this tick on. Later shapes cover earlier ones.
func wall(points) -> void:
	_shape("#@wall", points)


func floor_at(points) -> void:
	_shape("#@floor", points)


func exit(points) -> void:
	_shape("#@exit", points)


# These are drawn at this tick only.
func line(category: String, points) -> void:
	if _is_drawing():
		_tick.append("#@line," + Text.word(category) + Text.on_ground(points))


func circle(category: String, centre, radius: float) -> void:
	if _is_drawing():
		_tick.append("#@circle,%s%s,%f" % [Text.word(category), Text.on_ground([centre]), radius])


func label(category: String, at, text: String) -> void:
	if _is_drawing():
		_tick.append("#@label,%s%s,%s" % [Text.word(category), Text.on_ground([at]), Text.one_line(text)])


func _ready() -> void:
	process_priority = 1000
	set_physics_process(_is_on)
	if not _is_on:
		return
	if OS.has_environment("JAMSCOPE_PORT"):
		port = int(OS.get_environment("JAMSCOPE_PORT"))
	get_tree().connect("node_added", self, "_on_node_added")
	get_tree().connect("node_removed", self, "_on_node_removed")
	_add_all_under(get_tree().root)


func _add_all_under(node: Node) -> void:
	_on_node_added(node)
	for child in node.get_children():
		_add_all_under(child)


func _on_node_added(node: Node) -> void:
	if node.is_class("NavigationAgent2D") or node.is_class("NavigationAgent"):
		_crowd.navigators[node.get_parent()] = node
	elif node is KinematicBody2D or node is KinematicBody:
		_crowd.bodies[node] = true
		_crowd.new_bodies.append(node)
	elif node is TileMap or (node is CollisionShape2D or node is CollisionPolygon2D) and node.get_parent() is StaticBody2D:
		_walls.add(node)
	elif node is NavigationMeshInstance:
		_floors.add(node)
	if _scene_id != 0 and node == get_tree().current_scene:
		_level.clear()


func _on_node_removed(node: Node) -> void:
	_crowd.remove(node)
	_walls.remove(node)
	_floors.regions.erase(node)


func _physics_process(delta: float) -> void:
	if not _is_on:
		return
	var scene := get_tree().current_scene
	if scene and scene.get_instance_id() != _scene_id:
		# Another scene is another take.
		_scene_id = scene.get_instance_id()
		_close()
		_retry_at = 0
	_crowd.find_players()
	if scene and not _is_open:
		_connect(scene)
	if _is_open:
		_send_tick()
	if (file_path != "" or _is_open or _is_connected()) and not _crowd.is_paused:
		_clock += stepify(delta * Engine.iterations_per_second, 0.001)
	_tick = PoolStringArray()


# A take begins with its first agent, since Jamscope cannot open one that has no rows.
func _connect(scene: Node) -> void:
	if OS.get_environment("JAMSCOPE_FILE") != "":
		file_path = OS.get_environment("JAMSCOPE_FILE")
	if file_path != "":
		if OS.get_ticks_msec() >= _file_retry_at and _crowd.first(get_tree()) and _create_file():
			_open(scene)
	elif _is_connected():
		if _crowd.first(get_tree()):
			_peer.set_no_delay(true)
			_open(scene)
	elif OS.get_ticks_msec() >= _retry_at:
		_close()
		_retry_at = OS.get_ticks_msec() + RETRY_MS
		_peer.connect_to_host("127.0.0.1", port)


func _is_connected() -> bool:
	return _peer.get_status() == StreamPeerTCP.STATUS_CONNECTED


# A file holds one take, so the one before moves aside. If it cannot, the new take gets the spare name.
func _create_file() -> bool:
	var path := ProjectSettings.globalize_path(file_path)
	var file := File.new()
	var has_take := file.file_exists(path) and file.open(path, File.READ) == OK and file.get_len() > 0
	file.close()
	if has_take:
		var spare := _spare_path(path)
		var folder := Directory.new()
		if folder.open(".") != OK or folder.rename(path, spare) != OK:
			path = spare
	if file.open(path, File.WRITE) == OK:
		_file = file
	else:
		push_warning("Jamscope cannot write " + path)
		_file_retry_at = OS.get_ticks_msec() + RETRY_MS
	return _file != null


func _spare_path(path: String) -> String:
	var stem := path.get_basename()
	var number := 1
	while File.new().file_exists("%s-%d%s" % [stem, number, path.trim_prefix(stem)]):
		number += 1
	return "%s-%d%s" % [stem, number, path.trim_prefix(stem)]


func _open(scene: Node) -> void:
	var first: Node = _crowd.first(get_tree())
	var is_3d := first is Spatial
	_is_open = true
	_due = 0.0
	_crowd.begin(is_3d)
	var columns := "x,y,z,group,radius,goal_x,goal_y,goal_z" if is_3d else "x,y,group,radius,goal_x,goal_y"
	var header := "tick,id,%s,state,stopping_distance,finished\n# fps: %d\n" % [columns, Engine.iterations_per_second]
	_unsent = (header + ("# up: y\n" if is_3d else "")).to_utf8()
	var cell: float = cell_size if cell_size > 0.0 else (0.0 if is_3d else _walls.tile_side())
	if cell == 0.0:
		cell = 2.0 * Agent.radius_of(first)
	if cell == 0.0:
		cell = 0.5 if is_3d else 16.0
	_walls.begin(cell)
	_floors.begin()
	_lasting = PoolStringArray(["#@name," + scene.name, "#@engine,godot", "#@cell,%f" % cell])
	if _crowd.may_overlap(first):
		_lasting.append("#@overlap")
	_lasting.append_array(_level_changes())
	_lasting.append_array(PoolStringArray(_level.keys()))


func _level_changes() -> PoolStringArray:
	return PoolStringArray(_floors.changes() if _crowd.is_3d else _walls.changes(_crowd.places))


func _close() -> void:
	_is_open = false
	_clock = 0.0
	_crowd.is_paused = false
	_file = null
	_peer = StreamPeerTCP.new()


func _send_tick() -> void:
	if _clock >= _due - 0.01 and _unsent.size() < BACKLOG:
		var rows := PoolStringArray(_crowd.rows(get_tree(), str(int(_clock + 0.01))))
		if not _crowd.is_paused:
			_due = floor(_clock + 0.01) + 1 + floor(_crowd.places.size() / float(AGENTS_A_TICK))
			_tick.append("#@end\n")
			_unsent.append_array((_lasting + _level_changes() + rows + _tick).join("\n").to_utf8())
			_lasting = PoolStringArray()
	if _file:
		_file.store_buffer(_unsent)
		# Godot 3.2 has no File.flush, and a seek flushes too.
		_file.seek_end()
		_unsent = PoolByteArray()
		return
	var result := _peer.put_partial_data(_unsent)
	if result[0] != OK:
		_close()
	elif result[1] > 0:
		_unsent = _unsent.subarray(result[1], -1) if result[1] < _unsent.size() else PoolByteArray()


# A paused game has no ticks to empty _tick, but it may go on drawing.
func _is_drawing() -> bool:
	return _is_on and (_is_open or file_path != "") and _tick.size() < MOST_LINES


func _shape(start: String, points) -> void:
	if not _is_on:
		return
	var text := start + Text.on_ground(points)
	# A repeated shape only moves to the end, so a door that opens and closes does not grow the level.
	_level.erase(text)
	if _level.size() < MOST_LINES:
		_level[text] = true
	if _is_open:
		_lasting.append(text)
		if _lasting.size() > 2 * MOST_LINES:
			# Jamscope has stopped reading, so start afresh.
			_close()


class Text:
	# In 3D, the ground is x and z.
	static func on_ground(points) -> String:
		var text := ""
		for point in points:
			text += ",%.3f,%.3f" % [point.x, point.z if point is Vector3 else point.y]
		return text

	static func in_space(point: Vector3) -> String:
		return ",%.3f,%.3f,%.3f" % [point.x, point.y, point.z]

	static func word(value) -> String:
		return one_line(value).replace(",", " ").replace('"', " ")

	static func one_line(value) -> String:
		return str(value).replace("\n", " ")


# What the engine knows of one agent. It never asks the navigator anything that would make that plan a path.
class Agent:
	const STATE_PROPERTIES = ["state", "current_state", "_state", "_current_state"]

	var last_round := 0
	var _node: Node
	var _navigator: Node
	var _id: String
	var _radius := ""
	var _is_player := false
	var _is_finished := false
	var _is_path_new := true
	var _state_holder: Node
	var _state_property := ""
	var _state_names := {}
	# The fields after its position are formatted again only when these change.
	var _said := []
	var _fields := ""
	var _path := ""
	var _note := ""

	func _init(node: Node, navigator: Node, id: String) -> void:
		_node = node
		_navigator = navigator
		_id = id
		_is_player = is_player(node, navigator)
		var radius := radius_of(node)
		_radius = "%.3f" % radius if radius > 0.0 else ""
		_find_state()
		if navigator:
			navigator.connect("path_changed", self, "_on_path_changed")
			navigator.connect("navigation_finished", self, "set", ["_is_finished", true])

	static func is_player(node: Node, navigator: Node) -> bool:
		var title := node.name.to_lower().rstrip("0123456789_ ")
		if title in ["player", "hero"] or node.is_in_group("player") or node.is_in_group("Player"):
			return true
		return not navigator and (title.begins_with("player") or has_camera(node))

	static func has_camera(node: Node) -> bool:
		for child in node.get_children():
			if child is Camera2D or child is Camera or has_camera(child):
				return true
		return false

	# It is 0 for one that has no collider.
	static func radius_of(node: Node) -> float:
		for child in node.get_children():
			if (child is CollisionShape2D or child is CollisionShape) and child.shape and not child.disabled:
				var scale: float = child.global_transform.basis.get_scale().x if child is Spatial else child.global_scale.x
				if "radius" in child.shape:
					return child.shape.radius * abs(scale)
				if "extents" in child.shape:
					var half = child.shape.extents
					return min(half.x, half.z if half is Vector3 else half.y) * abs(scale)
		return 0.0

	func add_row(time: String, lines: Array):
		var at = _node.global_transform.origin
		var said := [null, 0.0, _is_finished, "", "", _radius]
		var path = null
		if is_instance_valid(_navigator):
			if _is_path_new:
				_is_path_new = false
				path = _navigator.get_nav_path()
			if _navigator.get_target_location() or _path != "" or path:
				said[0] = _navigator.get_target_location()
				said[1] = _navigator.target_desired_distance
		if _is_player:
			said[3] = "player"
		elif is_instance_valid(_state_holder):
			said[3] = _state_holder.get(_state_property)
		if _node.has_method("jamscope_details"):
			var more: Dictionary = _node.jamscope_details()
			said = [more.get("goal", said[0]), more.get("stopping_distance", said[1]), _is_finished, more.get("state", said[3]), more.get("group", ""), more.get("radius", _radius)]
			path = more.get("path", path)
			if Text.one_line(more.get("note", _note)) != _note:
				_note = Text.one_line(more.note)
				lines.append("#@note,%s,%s" % [_id, _note])
		if said != _said:
			_said = said
			_fields = _format(said, at is Vector3)
		lines.append(time + "," + _id + (Text.in_space(at) if at is Vector3 else ",%.3f,%.3f" % [at.x, at.y]) + _fields)
		if path != null and Text.on_ground(path) != _path:
			_path = Text.on_ground(path)
			lines.append("#@path," + _id + _path)
		return at

	func _format(said: Array, is_3d: bool) -> String:
		var goal = said[0]
		var state = said[3]
		var place := ",,," if is_3d else ",,"
		if goal != null:
			place = Text.in_space(goal) if is_3d and goal is Vector3 else Text.on_ground([goal]) + ("," if is_3d else "")
		if typeof(state) == TYPE_OBJECT:
			state = state.name if is_instance_valid(state) and state is Node else ""
		state = _state_names.get(state, "" if state == null else state)
		var finished := "" if goal == null or not _navigator else str(int(said[2]))
		return ",%s,%s%s,%s,%s,%s" % [Text.word(said[4]), said[5], place, Text.word(state), "%.3f" % said[1] if said[1] else "", finished]

	# A game most often keeps a state in its agent's script or in a state machine under it, as a word, a
	# node or a value of an enum.
	func _find_state() -> void:
		for holder in [_node] + _node.get_children():
			if not holder.get_script() or holder != _node and not "state" in holder.name.to_lower():
				continue
			for property in STATE_PROPERTIES:
				if property in holder:
					_state_holder = holder
					_state_property = property
					_name_states(holder.get_script())
					return

	func _name_states(script: Script) -> void:
		var constants := script.get_script_constant_map()
		for constant in constants:
			if constants[constant] is Dictionary and "state" in constant.to_lower():
				for state in constants[constant]:
					_state_names[constants[constant][state]] = state
		if _state_names.empty() and script.get_base_script():
			_name_states(script.get_base_script())

	func _on_path_changed() -> void:
		_is_path_new = true
		_is_finished = false


# Finds the agents. Nodes are noted as they enter and leave the tree, so that no tick has to search it.
class Crowd:
	var navigators := {}
	var bodies := {}
	var new_bodies := []
	var is_3d := false
	# Whether the game has stopped all its agents, as a pause menu may.
	var is_paused := false
	# Where the agents were at the latest rows.
	var places := []
	var _players := {}
	var _known := {}
	var _names := {}
	var _round := 0

	func begin(in_3d: bool) -> void:
		is_3d = in_3d
		places = []
		_known.clear()
		_names.clear()

	func remove(node: Node) -> void:
		navigators.erase(node)
		bodies.erase(node)
		_players.erase(node)
		_known.erase(node)
		if navigators.get(node.get_parent()) == node:
			navigators.erase(node.get_parent())

	# A body has its children only after it has entered the tree.
	func find_players() -> void:
		for body in new_bodies:
			if bodies.has(body) and not navigators.has(body) and Agent.is_player(body, null):
				_players[body] = true
		new_bodies.clear()

	func first(tree: SceneTree) -> Node:
		for node in _nodes(tree):
			if _is_shown(node) and node.can_process():
				return node
		return null

	# Whether the engine keeps agents like this one apart neither by collision nor by avoidance.
	func may_overlap(node: Node) -> bool:
		var collides: bool = "collision_mask" in node and node.collision_layer & node.collision_mask != 0
		return not collides and (not navigators[node].get("avoidance_enabled") if navigators.has(node) else bodies.has(node))

	func rows(tree: SceneTree, time: String) -> Array:
		var lines := []
		var any_stopped := false
		places = []
		_round += 1
		for node in _nodes(tree):
			if not _is_shown(node) or (node is Spatial) != is_3d:
				continue
			if not node.can_process():
				any_stopped = true
				continue
			var agent = _known.get(node)
			# One that comes back from a pool is another agent.
			if not agent or agent.last_round < _round - 1:
				agent = Agent.new(node, navigators.get(node), _free_name(node))
				_known[node] = agent
			agent.last_round = _round
			places.append(agent.add_row(time, lines))
		is_paused = any_stopped and places.empty()
		_round -= int(is_paused)
		return lines

	func _is_shown(node: Node) -> bool:
		return (node is Node2D or node is Spatial) and node.is_visible_in_tree()

	func _nodes(tree: SceneTree) -> Array:
		var chosen := tree.get_nodes_in_group("agents")
		if chosen.empty():
			if navigators.empty():
				return bodies.keys()
			chosen = navigators.keys()
		for player in _players:
			if not player in chosen:
				chosen.append(player)
		return chosen

	# Godot calls a copy something like @Goblin@28 or @@28.
	func _free_name(node: Node) -> String:
		var title := Text.word(node.name)
		title = (node.get_class() if title.begins_with("@@") else "") + title.replace("@", "")
		_names[title] = _names.get(title, 0) + 1
		return title if _names[title] == 1 else "%s (%d)" % [title, _names[title]]


# A collider or a tile map.
class WallSource:
	var node: Node
	# What it was at the latest look, and what was last sent.
	var seen := []
	var sent := []
	# The bounds of each wall that was sent, by its outline.
	var walls := {}
	var turns_to_rest := 0


# A 2D level's static bodies and solid tiles, and how they change. Godot has no signal for most changes.
# So a few are looked at in turn at every tick, and any at once that an agent seems to be inside.
class Walls:
	const LOOKS_A_TICK = 24
	# A tile map is looked at once a tick for this many of its tiles.
	const TILES_A_TICK = 400
	# A wall that covers more cells than this is not noted in each of them.
	const MOST_CELLS = 600

	var _cell := 16.0
	var _sources := {}
	var _due := {}
	var _queue := []
	# The walls in each cell, as outlines with their sources. Those too large for that are under null.
	var _in_cell := {}

	func add(node: Node) -> void:
		if not _sources.has(node):
			_sources[node] = WallSource.new()
			_sources[node].node = node
			_due[_sources[node]] = true

	func remove(node: Node) -> void:
		var source = _sources.get(node)
		if source:
			_sources.erase(node)
			source.node = null
			_due[source] = true
			if source.walls.empty():
				_due.erase(source)

	func tile_side() -> float:
		for node in _sources:
			if node is TileMap:
				return node.cell_size.y * abs(node.global_scale.y)
		return 0.0

	func begin(cell: float) -> void:
		var nodes := _sources.keys()
		_cell = cell
		for table in [_sources, _due, _queue, _in_cell]:
			table.clear()
		for node in nodes:
			add(node)

	func changes(agents: Array) -> Array:
		for at in agents:
			var near = _in_cell.get((at / _cell).floor())
			for outline in near if near else []:
				if near[outline].walls[outline].has_point(at):
					_due[near[outline]] = true
		if _queue.empty():
			_queue = _sources.values()
		for _look in min(LOOKS_A_TICK, _queue.size()):
			var source = _queue.pop_back()
			source.turns_to_rest -= 1
			if source.turns_to_rest <= 0:
				_due[source] = true
		var gone := {}
		var added := {}
		for source in _due:
			_look_at(source, gone, added)
		_due.clear()
		return _lines(gone, added)

	func _look_at(source, gone: Dictionary, added: Dictionary) -> void:
		var stamp: Array = _stamp(source) if source.node else []
		var is_moving: bool = stamp != source.seen
		source.seen = stamp
		# A door that slides is sent every half cell, and where it stops.
		if stamp == source.sent or is_moving and stamp and source.sent and stamp[1] == source.sent[1] and _is_near(stamp[0], source.sent[0]):
			return
		var walls := {}
		if stamp and source.node is TileMap:
			_list_tiles(source.node, walls)
		elif stamp:
			_list_collider(source.node, walls)
		for outline in source.walls:
			if not walls.has(outline):
				gone[outline] = source.walls[outline]
				for at in _cells(gone[outline]):
					_in_cell[at].erase(outline)
		for outline in walls:
			if not source.walls.has(outline):
				added[outline] = true
				for at in _cells(walls[outline]):
					if not _in_cell.has(at):
						_in_cell[at] = {}
					_in_cell[at][outline] = source
		source.sent = stamp
		source.walls = walls

	func _is_near(a: Transform2D, b: Transform2D) -> bool:
		return a.origin.distance_to(b.origin) < _cell / 2.0 and abs(a.x.angle_to(b.x)) < 0.15

	# Its transform, and all else that its walls depend on. It is empty if it stops nothing.
	func _stamp(source) -> Array:
		var node = source.node
		if node is TileMap:
			var tiles = node.get("tile_data")
			source.turns_to_rest = tiles.size() / 3 / TILES_A_TICK
			return [node.global_transform, hash(tiles)] if node.tile_set and node.collision_layer != 0 else []
		if node.disabled or node.get_parent().collision_layer == 0:
			return []
		return [node.global_transform, hash(node.polygon if node is CollisionPolygon2D else node.shape)]

	func _list_tiles(map: TileMap, walls: Dictionary) -> void:
		for cell in map.get_used_cells():
			for part in map.tile_set.tile_get_shapes(map.get_cellv(cell)):
				if part.shape and part.autotile_coord == map.get_cell_autotile_coord(int(cell.x), int(cell.y)):
					var place: Transform2D = map.global_transform * Transform2D(0, map.map_to_world(cell))
					_list_shape(part.shape, place * _flip(map, cell) * part.shape_transform, walls)

	func _flip(map: TileMap, cell: Vector2) -> Transform2D:
		var x := int(cell.x)
		var y := int(cell.y)
		var turn := Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
		var flips := Vector2(int(map.is_cell_x_flipped(x, y)), int(map.is_cell_y_flipped(x, y)))
		var flip := Transform2D(Vector2(1 - 2 * flips.x, 0), Vector2(0, 1 - 2 * flips.y), flips * map.cell_size)
		return flip * turn if map.is_cell_transposed(x, y) else flip

	func _list_collider(node, walls: Dictionary) -> void:
		if node is CollisionShape2D:
			_list_shape(node.shape, node.global_transform, walls)
		elif node.build_mode == CollisionPolygon2D.BUILD_SOLIDS:
			_list(node.polygon, node.global_transform, walls)
		else:
			for index in node.polygon.size():
				_list(_thin(node.polygon[index - 1], node.polygon[index]), node.global_transform, walls)

	func _list_shape(shape, place: Transform2D, walls: Dictionary) -> void:
		var points := []
		if shape is RectangleShape2D:
			for corner in [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]:
				points.append(corner * shape.extents)
		elif shape is ConvexPolygonShape2D:
			points = Array(shape.points)
		elif shape is SegmentShape2D:
			points = _thin(shape.a, shape.b)
		elif shape is ConcavePolygonShape2D:
			for index in range(1, shape.segments.size(), 2):
				_list(_thin(shape.segments[index - 1], shape.segments[index]), place, walls)
		elif shape is CircleShape2D or shape is CapsuleShape2D:
			var half: float = shape.height / 2 if shape is CapsuleShape2D else 0.0
			for step in 16:
				var point: Vector2 = Vector2(shape.radius, 0).rotated((step + 0.5) * TAU / 16)
				points.append(point + Vector2(0, half * sign(point.y)))
		_list(points, place, walls)

	func _thin(from: Vector2, to: Vector2) -> Array:
		var across := from.direction_to(to).tangent() * _cell / 100.0
		return [from - across, to - across, to + across, from + across]

	func _list(points, place: Transform2D, walls: Dictionary) -> void:
		if points.size() > 2:
			var corners: PoolVector2Array = place.xform(PoolVector2Array(points))
			var bounds := Rect2(corners[0], Vector2.ZERO)
			for corner in corners:
				bounds = bounds.expand(corner)
			walls[Text.on_ground(corners)] = bounds.grow(-_cell / 1000.0)

	# Floor that is laid over a wall that has gone also covers what overlapped that, which is sent again.
	func _lines(gone: Dictionary, added: Dictionary) -> Array:
		var lines := []
		for outline in gone:
			lines.append("#@floor" + outline)
			var around: Rect2 = gone[outline].grow(_cell)
			var cells := _cells(around)
			for at in _in_cell.keys() if cells == [null] else cells + [null]:
				for other in _in_cell.get(at, {}):
					if _in_cell[at][other].walls[other].intersects(around):
						added[other] = true
		for outline in added:
			lines.append("#@wall" + outline)
		return lines

	func _cells(bounds: Rect2) -> Array:
		var first := (bounds.position / _cell).floor()
		var size := (bounds.end / _cell).floor() - first + Vector2.ONE
		if size.x * size.y > MOST_CELLS:
			return [null]
		var cells := []
		for y in int(size.y):
			for x in int(size.x):
				cells.append(first + Vector2(x, y))
		return cells


# A 3D level's navigation meshes, which are sent again when one has changed.
class Floors:
	# They are looked at once in this many rows.
	const INTERVAL = 15

	var regions := {}
	var _sent := []
	var _wait := 0

	func add(region: Node) -> void:
		regions[region] = true
		_wait = 0

	func begin() -> void:
		_sent = []
		_wait = 0

	func changes() -> Array:
		_wait -= 1
		if _wait > 0:
			return []
		_wait = INTERVAL
		var stamps := []
		for region in regions:
			if region.enabled and region.navmesh and region.navmesh.get_polygon_count() > 0:
				stamps.append([region.navmesh, region.global_transform, hash(region.navmesh.get_vertices())])
		if stamps == _sent or stamps.empty():
			return []
		_sent = stamps
		var lines := ["#@navmesh,0.01"]
		for stamp in stamps:
			lines.append("#@region")
			var vertices: PoolVector3Array = stamp[0].get_vertices()
			for index in stamp[0].get_polygon_count():
				var face := "#@face"
				for corner in stamp[0].get_polygon(index):
					face += Text.in_space(stamp[1].xform(vertices[corner]))
				lines.append(face)
		return lines
