## Sends a Godot 4 game's agents to Jamscope, where File > Listen for a game shows their jams.
##
## Add this as an Autoload, or enable the add-on, and press Play. It sends the nodes of the group "agents"
## or, with none, the parents of navigation agents or else all character bodies. With them go their
## goals, paths and states, and the level: the walls in 2D, and the navigation mesh in 3D. An agent's
## script can say more with a method such as:
## [codeblock]
## func jamscope_details():
##     return {"state": "chase", "goal": target, "radius": 8, "path": path, "note": "hp 3"}
## [/codeblock]
## It never waits for Jamscope: while that is away or slow, whole ticks are dropped. It does nothing
## in a release build. MIT or Apache-2.0, as you choose.
extends Node

const BACKLOG = 1 << 20
const RETRY_MS = 500
# A take holds no more shapes than this. It also limits what is kept for one tick.
const MOST_LINES = 200000
# A larger crowd is sent at every second tick, every third and so on, so that it never slows the game.
const AGENTS_A_TICK = 80
const DETAILS = "stopping_distance,desired_speed,finished"

## The environment variable JAMSCOPE_PORT overrides it.
@export var port: int = ProjectSettings.get_setting("jamscope/link/port", 7747)
## A file to write instead, such as "user://run.csv". It is flushed at every tick. It holds the newest
## scene that had agents, and earlier scenes and runs move to run-1.csv, run-2.csv and so on. The
## environment variable JAMSCOPE_FILE overrides it.
@export var file_path: String = ProjectSettings.get_setting("jamscope/link/file", "")
## About an agent's width. With 0 it is a tile, or else the width of the first agent.
@export var cell_size: float = ProjectSettings.get_setting("jamscope/link/cell_size", 0.0)

var _is_on := OS.is_debug_build()
var _peer := StreamPeerTCP.new()
var _file: FileAccess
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
var _lasting := PackedStringArray()
var _tick := PackedStringArray()
var _unsent := PackedByteArray()


## Two corners of a box, or a polygon, from this tick on. Later shapes cover earlier ones.
func wall(points) -> void:
	_shape("#@wall", points)


func floor_at(points) -> void:
	_shape("#@floor", points)


func exit(points) -> void:
	_shape("#@exit", points)


## This, [method circle] and [method label] draw at this tick only.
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
	set("process_physics_priority", 1000)
	set_physics_process(_is_on)
	if not _is_on:
		return
	if OS.has_environment("JAMSCOPE_PORT"):
		port = OS.get_environment("JAMSCOPE_PORT").to_int()
	get_tree().node_added.connect(_on_node_added)
	for node in get_tree().root.find_children("*", "", true, false):
		_on_node_added(node)


func _on_node_added(node: Node) -> void:
	if node is NavigationAgent2D or node is NavigationAgent3D:
		_crowd.navigators[node.get_parent()] = node
	elif node is CharacterBody2D or node is CharacterBody3D:
		_crowd.bodies[node] = true
	elif node is CollisionShape2D or node is CollisionPolygon2D:
		if node.get_parent() is StaticBody2D:
			_walls.add(node)
	elif node is NavigationRegion3D or node is NavigationLink3D or node is NavigationRegion2D or node is NavigationLink2D:
		_floors.add(node)
	elif node.is_class("GridMap"):
		_floors.add(node)
	elif node.is_class("TileMapLayer") or node.is_class("TileMap"):
		_walls.add(node)
		_floors.add(node)
	if _scene_id != 0 and node == get_tree().current_scene:
		_level.clear()


func _physics_process(delta: float) -> void:
	if not _is_on:
		return
	var scene := get_tree().current_scene
	if scene and scene.get_instance_id() != _scene_id:
		# Another scene is another take.
		_scene_id = scene.get_instance_id()
		_close()
		_retry_at = 0
	_peer.poll()
	if Engine.get_physics_frames() % 60 == 0:
		_crowd.forget_the_freed()
		_walls.forget_the_freed()
		_floors.forget_the_freed()
	if scene and not _is_open:
		_connect(scene)
	if _is_open:
		_send_tick()
	if (file_path != "" or _is_open or _is_connected()) and not _crowd.is_paused:
		_clock += snappedf(delta * Engine.physics_ticks_per_second, 0.001)
	_tick.clear()


# A take begins with its first agent, since Jamscope cannot open one that has no rows.
func _connect(scene: Node) -> void:
	if OS.get_environment("JAMSCOPE_FILE") != "":
		file_path = OS.get_environment("JAMSCOPE_FILE")
	if file_path != "":
		if Time.get_ticks_msec() >= _file_retry_at and _crowd.first(get_tree()) and _create_file():
			_open(scene)
	elif _is_connected():
		if _crowd.first(get_tree()):
			_peer.set_no_delay(true)
			_open(scene)
	elif Time.get_ticks_msec() >= _retry_at:
		_close()
		_retry_at = Time.get_ticks_msec() + RETRY_MS
		_peer.connect_to_host("127.0.0.1", port)


func _is_connected() -> bool:
	return _peer.get_status() == StreamPeerTCP.STATUS_CONNECTED


# A file holds one take, so the one before moves aside. If it cannot, the new take gets the spare name.
func _create_file() -> bool:
	var path := ProjectSettings.globalize_path(file_path)
	if FileAccess.file_exists(path) and _has_content(path):
		var spare := _spare_path(path)
		if DirAccess.rename_absolute(path, spare) != OK:
			path = spare
	_file = FileAccess.open(path, FileAccess.WRITE)
	if not _file:
		push_warning("Jamscope cannot write " + path)
		_file_retry_at = Time.get_ticks_msec() + RETRY_MS
	return _file != null


func _has_content(path: String) -> bool:
	var file := FileAccess.open(path, FileAccess.READ)
	return file != null and file.get_length() > 0


func _spare_path(path: String) -> String:
	var stem := path.get_basename()
	var number := 1
	while FileAccess.file_exists("%s-%d%s" % [stem, number, path.trim_prefix(stem)]):
		number += 1
	return "%s-%d%s" % [stem, number, path.trim_prefix(stem)]


func _open(scene: Node) -> void:
	var first: Node = _crowd.first(get_tree())
	var is_3d := first is Node3D
	_is_open = true
	_due = 0.0
	_crowd.begin(is_3d)
	_floors.begin(is_3d)
	var columns := "x,y,z,group,radius,goal_x,goal_y,goal_z" if is_3d else "x,y,group,radius,goal_x,goal_y"
	var header := "tick,id,%s,state,%s\n# fps: %d\n" % [columns, DETAILS, Engine.physics_ticks_per_second]
	_unsent = (header + ("# up: y\n" if is_3d else "")).to_utf8_buffer()
	var cell := cell_size if cell_size > 0.0 else (0.0 if is_3d else _walls.tile_side())
	if cell == 0.0:
		cell = 2.0 * Agent.radius_of(first)
	if cell == 0.0:
		cell = 0.5 if is_3d else 16.0
	_lasting = PackedStringArray(["#@name,%s" % scene.name, "#@engine,godot", "#@cell,%f" % cell])
	if _crowd.may_overlap(first):
		_lasting.append("#@overlap")
	_walls.begin(cell)
	if not is_3d:
		_lasting.append_array(_walls.all_lines())
		_floors.stands_for_walls = _walls.is_empty()
	_lasting.append_array(_floors.changes(cell, _crowd.layers(_lasting)))
	_lasting.append_array(PackedStringArray(_level.keys()))


func _close() -> void:
	_is_open = false
	_clock = 0.0
	_crowd.is_paused = false
	_file = null
	_peer = StreamPeerTCP.new()


func _send_tick() -> void:
	if _clock >= _due - 0.01 and _unsent.size() < BACKLOG:
		var rows := _crowd.rows(get_tree(), str(floori(_clock + 0.01)))
		@warning_ignore("integer_division")
		_due = floorf(_clock + 0.01) + 1 + _crowd.places.size() / AGENTS_A_TICK
		if not _crowd.is_paused:
			if not _crowd.is_3d:
				_lasting.append_array(_walls.changes(_crowd.places))
			_lasting.append_array(_floors.changes(_walls.cell, _crowd.layers(_lasting)))
			_tick.append("#@end\n")
			_unsent.append_array("\n".join(_lasting + rows + _tick).to_utf8_buffer())
			_lasting.clear()
		else:
			_due = _clock
	if _unsent.is_empty():
		return
	if _file:
		_file.store_buffer(_unsent)
		_file.flush()
		_unsent.clear()
		return
	var result := _peer.put_partial_data(_unsent)
	if result[0] == OK:
		_unsent = _unsent.slice(result[1])
	else:
		_close()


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

	static func in_space(points) -> String:
		var text := ""
		for point in points:
			text += ",%.3f,%.3f,%.3f" % [point.x, point.y, point.z if point is Vector3 else 0.0]
		return text

	static func word(value) -> String:
		return one_line(value).replace(",", " ").replace('"', " ")

	static func one_line(value) -> String:
		return str(value).replace("\n", " ")


# Finds the agents. Nodes are noted as they enter the tree, so that no tick has to search it.
class Crowd:
	var navigators := {}
	var bodies := {}
	var is_3d := false
	# Whether the game has stopped all its agents, as a pause menu may.
	var is_paused := false
	# Where the agents were at the latest rows.
	var places := []
	var _known := {}
	var _names := {}
	var _players := []
	var _bodies_seen := -1
	var _round := 0
	var _masks := []
	var _layers_due := 0

	func begin(in_3d: bool) -> void:
		_masks.clear()
		_layers_due = 0
		is_3d = in_3d
		_known.clear()
		_names.clear()
		_bodies_seen = -1

	func forget_the_freed() -> void:
		for nodes in [navigators, bodies, _known]:
			for node in nodes.keys():
				if not is_instance_valid(node):
					nodes.erase(node)
					_bodies_seen = -1

	func first(tree: SceneTree) -> Node:
		for node in _nodes(tree):
			if _is_shown(node) and node.can_process():
				return node
		return null

	# The navigation layers that any agent has used, or else the first. They are looked at once a second.
	func layers(lines: PackedStringArray) -> int:
		if Engine.get_physics_frames() >= _layers_due:
			_layers_due = Engine.get_physics_frames() + 60
			for navigator in navigators.values():
				if is_instance_valid(navigator) and not navigator.navigation_layers in _masks:
					_masks.append(navigator.navigation_layers)
					if _masks.size() == 2:
						lines.append("#@layers")
		return _masks.reduce(func(all, mask): return all | mask) if _masks else 1

	# Whether the engine keeps agents like this one apart neither by collision nor by avoidance.
	func may_overlap(node: Node) -> bool:
		var navigator := _navigator_of(node)
		var collides: bool = "collision_mask" in node and node.collision_layer & node.collision_mask != 0
		return not collides and (not navigator.avoidance_enabled if navigator else bodies.has(node))

	func rows(tree: SceneTree, time: String) -> PackedStringArray:
		var lines := PackedStringArray()
		var any_stopped := false
		places = []
		_round += 1
		for node in _nodes(tree):
			if not _is_shown(node) or (node is Node3D) != is_3d:
				continue
			if not node.can_process():
				any_stopped = true
				continue
			var agent: Agent = _known.get(node)
			# One that comes back from a pool is another agent.
			if not agent or agent.last_round < _round - 1:
				agent = Agent.new(node, _navigator_of(node), _free_name(node))
				_known[node] = agent
			agent.last_round = _round
			places.append(agent.add_row(time, lines))
		is_paused = any_stopped and places.is_empty()
		_round -= int(is_paused)
		return lines

	func _is_shown(node) -> bool:
		return is_instance_valid(node) and (node is Node2D or node is Node3D) and node.is_visible_in_tree() and node.is_inside_tree()

	func _nodes(tree: SceneTree) -> Array:
		var chosen := Array(tree.get_nodes_in_group("agents"))
		if chosen.is_empty() and navigators.is_empty():
			return bodies.keys()
		if _bodies_seen != bodies.size():
			_bodies_seen = bodies.size()
			_players = bodies.keys().filter(_is_other_player)
		var players := _players.filter(func(body): return is_instance_valid(body) and not body in chosen)
		return (navigators.keys() if chosen.is_empty() else chosen) + players

	func _is_other_player(body) -> bool:
		if not is_instance_valid(body) or navigators.has(body):
			return false
		if not bodies[body] is int:
			bodies[body] = int(Agent.is_player(body, null))
		return bodies[body] == 1

	func _navigator_of(node: Node) -> Node:
		if is_instance_valid(navigators.get(node)):
			return navigators[node]
		for child in node.get_children():
			if is_instance_valid(navigators.get(child)):
				return navigators[child]
		return null

	# Godot calls a copy something like @CharacterBody2D@28, where its scene or its script has a better name.
	func _free_name(node: Node) -> String:
		var title := Text.word(node.name)
		if title.begins_with("@"):
			var file: String = node.scene_file_path if node.scene_file_path != "" or not node.get_script() else node.get_script().resource_path
			var stem := file.get_file().get_basename().to_pascal_case()
			title = (stem if stem != "" else title.get_slice("@", 1)) + title.get_slice("@", 2)
		_names[title] = _names.get(title, 0) + 1
		return title if _names[title] == 1 else "%s (%d)" % [title, _names[title]]


# What the engine knows of one agent. It never asks the navigator anything that would make that plan a path.
class Agent:
	const STATE_PROPERTIES = ["state", "current_state", "_state", "_current_state"]
	const USUAL_STATES = ["IDLE", "WALK", "MOVE", "CHASE", "PATROL", "WANDER", "ATTACK", "DEAD"]

	var last_round := 0
	var _node: Node
	var _navigator: Node
	var _id: String
	var _radius := ""
	var _is_player := false
	var _has_details := false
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
		_has_details = node.has_method("jamscope_details")
		var radius := radius_of(node)
		_radius = "%.3f" % radius if radius > 0.0 else ""
		_find_state()
		if navigator:
			navigator.path_changed.connect(_on_path_changed)
			navigator.navigation_finished.connect(_on_finished)

	static func is_player(node: Node, navigator: Node) -> bool:
		var title := String(node.name).to_lower().rstrip("0123456789_ ")
		if title in ["player", "hero"] or node.is_in_group("player") or node.is_in_group("Player"):
			return true
		if navigator:
			return false
		return title.begins_with("player") or not (node.find_children("*", "Camera2D", true, false) + node.find_children("*", "Camera3D", true, false)).is_empty()

	# It is 0 for one that has no collider.
	static func radius_of(node: Node) -> float:
		for child in node.get_children():
			if (child is CollisionShape2D or child is CollisionShape3D) and child.shape and not child.disabled:
				var scale: float = child.global_transform.basis.get_scale().x if child is Node3D else child.global_scale.x
				if "radius" in child.shape:
					return child.shape.radius * absf(scale)
				if "size" in child.shape:
					var size = child.shape.size
					return minf(size.x, size.z if size is Vector3 else size.y) * absf(scale) / 2.0
		return 0.0

	func add_row(time: String, lines: PackedStringArray):
		var at = _node.global_position
		var goal = null
		var desired := ""
		var stopping := 0.0
		var path = null
		if is_instance_valid(_navigator):
			var target = _navigator.target_position
			if _is_path_new:
				_is_path_new = false
				path = _navigator.get_current_navigation_path()
			if target or _path != "" or path:
				goal = target
				stopping = _navigator.target_desired_distance
				# Only with avoidance does a game tell the engine how it wants to move.
				if _navigator.avoidance_enabled:
					desired = "1" if _navigator.velocity and not _is_finished else "0"
		var state = "player" if _is_player else (_state_holder.get(_state_property) if is_instance_valid(_state_holder) else "")
		var said := [goal, stopping, desired, _is_finished, state, "", _radius]
		var note := _note
		if _has_details:
			var more: Dictionary = _node.jamscope_details()
			said = [more.get("goal", goal), more.get("stopping_distance", stopping), desired, _is_finished, more.get("state", state), more.get("group", ""), more.get("radius", _radius)]
			path = more.get("path", path)
			note = Text.one_line(more.get("note", note))
		if said != _said:
			_said = said
			_fields = _format(said, at is Vector3)
		if at is Vector3:
			lines.append("%s,%s,%.3f,%.3f,%.3f%s" % [time, _id, at.x, at.y, at.z, _fields])
		else:
			lines.append("%s,%s,%.3f,%.3f%s" % [time, _id, at.x, at.y, _fields])
		if path != null:
			var points := Text.on_ground(path)
			if points != _path:
				_path = points
				lines.append("#@path," + _id + points)
		if note != _note:
			_note = note
			lines.append("#@note,%s,%s" % [_id, note])
		return at

	func _format(said: Array, is_3d: bool) -> String:
		var goal = said[0]
		var state = said[4]
		var place := ",,," if is_3d else ",,"
		if goal != null:
			place = Text.in_space([goal]) if is_3d and goal is Vector3 else Text.on_ground([goal]) + ("," if is_3d else "")
		if state is Object:
			state = state.name if is_instance_valid(state) and state is Node else ""
		state = _state_names.get(state, "" if state == null else state)
		var finished := "" if goal == null or not _navigator else str(int(said[3]))
		return ",%s,%s%s,%s,%s,%s,%s" % [Text.word(said[5]), said[6], place, Text.word(state), "%.3f" % said[1] if said[1] else "", said[2], finished]

	# A game most often keeps a state in its agent's script or in a state machine under it, as a word, a
	# node or a value of an enum.
	func _find_state() -> void:
		for holder in [_node] + _node.get_children():
			if not holder.get_script() or holder != _node and not "state" in String(holder.name).to_lower():
				continue
			for property in STATE_PROPERTIES:
				if property in holder:
					_state_holder = holder
					_state_property = property
					_name_states(holder.get_script())
					return

	func _name_states(script: Script) -> void:
		var constants := script.get_script_constant_map()
		var enums := constants.keys().filter(func(constant): return constants[constant] is Dictionary)
		var named := enums.filter(func(constant): return "state" in String(constant).to_lower())
		# An enum of states may have any name or none, but it nearly always has one of these.
		var has_usual := func(names: Dictionary): return names.keys().any(func(own): return str(own).to_upper() in USUAL_STATES)
		var usual := enums.filter(func(constant): return has_usual.call(constants[constant]))
		var lists := (named if named else usual).map(func(constant): return constants[constant])
		for list in lists if lists or not has_usual.call(constants) else [constants]:
			for state in list:
				if list[state] is int and (not list[state] in _state_names or str(state).to_upper() in USUAL_STATES):
					_state_names[list[state]] = state
		if _state_names.is_empty() and script.get_base_script():
			_name_states(script.get_base_script())

	func _on_path_changed() -> void:
		_is_path_new = true
		_is_finished = false

	func _on_finished() -> void:
		_is_finished = true


# A 2D level's static bodies and solid tiles, and how they change. Godot has no signal for most changes.
# So a few are looked at in turn at every tick, and any at once that an agent seems to be inside.
class Walls:
	const LOOKS_A_TICK = 24
	# A tile map is looked at once a tick for this many of its tiles.
	const TILES_A_TICK = 400
	# A wall that covers more cells than this is not noted in each of them.
	const MOST_CELLS = 600
	const FLIPS = [4096, 8192, 16384]

	var cell := 16.0
	var _sources := []
	var _is_known := {}
	var _new := []
	var _next := 0
	# For each source: what it was at the latest look, what was last sent, and the walls of that.
	var _seen := {}
	var _sent := {}
	var _pieces := {}
	var _rest := {}
	var _in_cell := {}
	var _large := []

	class Piece:
		var source: Node
		var outline: String
		var bounds: Rect2

	func add(source: Node) -> void:
		if not _is_known.has(source):
			_is_known[source] = true
			_sources.append(source)
			_new.append(source)

	# One that was sent stays until its walls have been taken back.
	func forget_the_freed() -> void:
		if _new.size() > 2 * _is_known.size() or _sent.is_empty():
			_sources = _sources.filter(func(source): return is_instance_valid(source) or _pieces.has(source))
			_new = _new.filter(func(source): return is_instance_valid(source))
			_is_known.clear()
			for source in _sources:
				_is_known[source] = true

	func tile_side() -> float:
		for source in _sources:
			if is_instance_valid(source) and source.is_inside_tree() and source.get("tile_set"):
				return source.tile_set.tile_size.y * absf(source.global_scale.y)
		return 0.0

	func begin(side: float) -> void:
		cell = side
		for table in [_seen, _sent, _pieces, _rest, _in_cell, _large]:
			table.clear()

	func is_empty() -> bool:
		return _in_cell.is_empty() and _large.is_empty()

	func all_lines() -> PackedStringArray:
		_new = _sources.duplicate()
		return changes([])

	func changes(agents: Array) -> PackedStringArray:
		var due := {}
		for source in _new:
			due[source] = true
		_new.clear()
		for at in agents:
			var near = _in_cell.get(Vector2i((at / cell).floor()))
			if near:
				for piece in near:
					if piece.bounds.has_point(at):
						due[piece.source] = true
		for _look in mini(LOOKS_A_TICK, _sources.size()):
			_next = (_next + 1) % _sources.size()
			var source = _sources[_next]
			_rest[source] = _rest.get(source, 0) - 1
			if _rest[source] <= 0:
				due[source] = true
		var gone := []
		var added := []
		for source in due:
			_look_at(source, gone, added)
		return _lines(gone, added)

	func _look_at(source, gone: Array, added: Array) -> void:
		var is_there: bool = is_instance_valid(source) and source.is_inside_tree()
		var stamp := _stamp(source) if is_there else []
		var sent: Array = _sent.get(source, [])
		var is_moving: bool = stamp != _seen.get(source, [])
		_seen[source] = stamp
		if not is_instance_valid(source):
			_sources.erase(source)
			_is_known.erase(source)
		# A door that slides is sent every half cell, and where it stops.
		if stamp == sent or is_moving and stamp and sent and stamp.slice(1) == sent.slice(1) and _is_near(stamp[0], sent[0]):
			return
		var old: Dictionary = _pieces.get(source, {})
		var is_in_place: bool = stamp and sent and stamp[0] == sent[0]
		var now := {}
		if stamp:
			now = _tiles(source, old if is_in_place else {}) if source.get("tile_set") else _collider(source)
		for key in old:
			if not is_same(now.get(key), old[key]):
				gone.append_array(old[key])
		for key in now:
			if not is_same(old.get(key), now[key]):
				added.append_array(now[key])
		_sent[source] = stamp
		_pieces[source] = now
		if not is_instance_valid(source):
			for table in [_seen, _sent, _pieces, _rest]:
				table.erase(source)

	func _is_near(a: Transform2D, b: Transform2D) -> bool:
		return a.origin.distance_to(b.origin) < cell / 2.0 and absf(a.x.angle_to(b.x)) < 0.15

	# All that its walls depend on, starting with its transform. It is empty if it stops nothing.
	func _stamp(source: Node) -> Array:
		if source is CollisionShape2D or source is CollisionPolygon2D:
			var body: StaticBody2D = source.get_parent()
			var is_removed := body.disable_mode == CollisionObject2D.DISABLE_MODE_REMOVE and not body.can_process() and body.get_tree().current_scene != null and body.get_tree().current_scene.can_process()
			if source.disabled or body.collision_layer == 0 or is_removed:
				return []
			return [source.global_transform, source.polygon if source is CollisionPolygon2D else source.shape and source.shape.get_rect()]
		if not source.tile_set:
			return []
		var stamp := [source.global_transform]
		var bytes := 0
		for layer in _layers(source):
			var data = source.get("layer_%d/tile_data" % layer[0]) if layer else source.tile_map_data
			bytes += data.size() * (4 if layer else 1)
			stamp.append([layer, hash(data)])
		@warning_ignore("integer_division")
		_rest[source] = bytes / 12 / TILES_A_TICK
		return stamp

	# A TileMap's methods take a layer first, and a TileMapLayer's do not.
	static func _layers(map) -> Array:
		if map.is_class("TileMap"):
			return range(map.get_layers_count()).filter(map.is_layer_enabled).map(func(layer): return [layer])
		return [[]] if map.enabled and map.collision_enabled else []

	static func tile_transform(map, layer: Array, at: Vector2i) -> Transform2D:
		var flags: int = map.callv("get_cell_alternative_tile", layer + [at])
		var place: Transform2D = map.global_transform * Transform2D(0.0, map.map_to_local(at))
		place = place.scaled_local(Vector2(-1 if flags & FLIPS[0] else 1, -1 if flags & FLIPS[1] else 1))
		return Transform2D(place.y, place.x, place.origin) if flags & FLIPS[2] else place

	func _tiles(map, known: Dictionary) -> Dictionary:
		var pieces := {}
		var solid := range(map.tile_set.get_physics_layers_count()).filter(map.tile_set.get_physics_layer_collision_layer)
		for layer in _layers(map) if solid else []:
			for at in map.callv("get_used_cells", layer):
				var tile: TileData = map.callv("get_cell_tile_data", layer + [at])
				var key := [layer, at, tile, map.callv("get_cell_alternative_tile", layer + [at])]
				if known.has(key):
					pieces[key] = known[key]
				elif tile:
					var outlines := []
					for physics in solid:
						for index in tile.get_collision_polygons_count(physics):
							outlines.append(tile.get_collision_polygon_points(physics, index))
					pieces[key] = _placed(map, tile_transform(map, layer, at), outlines) if outlines else []
		return pieces

	func _collider(node) -> Dictionary:
		var outlines := []
		var shape = node.get("shape")
		if node is CollisionPolygon2D and node.build_mode == CollisionPolygon2D.BUILD_SOLIDS:
			outlines = [node.polygon]
		elif node is CollisionPolygon2D:
			for index in node.polygon.size():
				outlines.append(_thin(node.polygon[index - 1], node.polygon[index]))
		elif shape is RectangleShape2D:
			var half: Vector2 = shape.size / 2.0
			outlines = [[-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)]]
		elif shape is ConvexPolygonShape2D:
			outlines = [shape.points]
		elif shape is SegmentShape2D:
			outlines = [_thin(shape.a, shape.b)]
		elif shape is ConcavePolygonShape2D:
			for index in range(1, shape.segments.size(), 2):
				outlines.append(_thin(shape.segments[index - 1], shape.segments[index]))
		elif shape is CircleShape2D or shape is CapsuleShape2D:
			var straight: float = shape.height / 2.0 - shape.radius if shape is CapsuleShape2D else 0.0
			outlines = [[]]
			for step in 16:
				var point := Vector2(shape.radius, 0.0).rotated((step + 0.5) * TAU / 16.0)
				outlines[0].append(point + Vector2(0.0, straight * signf(point.y)))
		return {0: _placed(node, node.global_transform, outlines)}

	func _thin(from: Vector2, to: Vector2) -> Array:
		var across := from.direction_to(to).orthogonal() * cell / 100.0
		return [from - across, to - across, to + across, from + across]

	func _placed(source: Node, place: Transform2D, outlines: Array) -> Array:
		var pieces := []
		for outline in outlines:
			var corners: PackedVector2Array = place * PackedVector2Array(outline)
			if corners.size() > 2:
				var piece := Piece.new()
				piece.source = source
				piece.outline = Text.on_ground(corners)
				piece.bounds = Rect2(corners[0], Vector2.ZERO)
				for corner in corners:
					piece.bounds = piece.bounds.expand(corner)
				pieces.append(piece)
		return pieces

	# Floor that is laid over a wall that has gone also covers what overlapped that, which is sent again.
	func _lines(gone: Array, added: Array) -> PackedStringArray:
		var lines := PackedStringArray()
		var walls := {}
		for piece in gone:
			lines.append("#@floor" + piece.outline)
			_large.erase(piece)
			for at in _cells(piece.bounds):
				_in_cell.get(at, []).erase(piece)
		for piece in gone:
			var around: Rect2 = piece.bounds.grow(cell)
			var cells := _cells(around)
			for near in [_large] + (cells.map(func(at): return _in_cell.get(at, [])) if cells else _in_cell.values()):
				for other in near:
					if other.bounds.intersects(around):
						walls[other] = true
		for piece in added:
			walls[piece] = true
			var cells := _cells(piece.bounds.grow(-cell / 1000.0))
			if cells.is_empty():
				_large.append(piece)
			for at in cells:
				if not _in_cell.has(at):
					_in_cell[at] = []
				_in_cell[at].append(piece)
		for piece in walls:
			lines.append("#@wall" + piece.outline)
		return lines

	# It is empty if there are too many.
	func _cells(bounds: Rect2) -> Array:
		var first := Vector2i((bounds.position / cell).floor())
		var size := Vector2i((bounds.end / cell).floor()) - first + Vector2i.ONE
		var cells := []
		for index in size.x * size.y if size.x * size.y <= MOST_CELLS else 0:
			@warning_ignore("integer_division")
			cells.append(first + Vector2i(index % size.x, index / size.x))
		return cells


# The navigation regions and links, which are sent again when the navigation server has changed.
class Floors:
	# It sends them no more often than once in this many physics frames.
	const INTERVAL = 15

	# A 2D level that has no colliders is all wall, but for its navigation polygons.
	var stands_for_walls := false
	var _is_3d := false
	var _nodes := {}
	var _is_stale := true
	var _due := 0
	var _sent := PackedStringArray()
	var _layers := 1

	func _init() -> void:
		NavigationServer2D.map_changed.connect(_on_map_changed)
		NavigationServer3D.map_changed.connect(_on_map_changed)

	func add(node: Node) -> void:
		_nodes[node] = []
		_is_stale = true

	func forget_the_freed() -> void:
		for node in _nodes.keys():
			if not is_instance_valid(node):
				_nodes.erase(node)

	func begin(is_3d: bool) -> void:
		_is_3d = is_3d
		_is_stale = true
		_due = 0
		_sent = PackedStringArray()

	# Only what is on one of the agents' navigation layers is sent, unless nothing is.
	func changes(cell: float, layers: int) -> PackedStringArray:
		_is_stale = _is_stale or layers != _layers
		_layers = layers
		if not _is_stale or Engine.get_physics_frames() < _due:
			return PackedStringArray()
		_is_stale = false
		_due = Engine.get_physics_frames() + INTERVAL
		var nodes := _nodes.keys().filter(_is_in_use)
		var usual := nodes.filter(func(node): return not "navigation_layers" in node or node.navigation_layers & _layers)
		nodes = usual if usual else nodes
		var lines := _mesh(nodes) if _is_3d else _polygons(nodes, cell)
		var links := PackedStringArray()
		for link in nodes.filter(func(node): return "bidirectional" in node):
			var ends := [link.global_transform * link.start_position, link.global_transform * link.end_position]
			links.append("#@link%s,%d" % [Text.in_space(ends), int(link.bidirectional)])
		if links and (not _is_3d or lines.is_empty()):
			lines.append("#@navmesh")
		lines.append_array(links)
		if lines == _sent:
			return PackedStringArray()
		_sent = lines
		return lines

	func _on_map_changed(_map: RID) -> void:
		_is_stale = true

	func _is_in_use(node) -> bool:
		return is_instance_valid(node) and node.is_inside_tree() and (node is Node3D) == _is_3d and node.get("enabled") != false

	func _mesh(nodes: Array) -> PackedStringArray:
		var regions := PackedStringArray()
		for node in nodes:
			if node is NavigationRegion3D and node.navigation_mesh:
				var mesh: NavigationMesh = node.navigation_mesh
				var stamp := [node.global_transform, mesh.get_vertices(), mesh.get_polygon_count()]
				if _nodes[node].is_empty() or _nodes[node][0] != stamp:
					_nodes[node] = [stamp, _region(mesh, node.global_transform)]
				regions.append(_nodes[node][1])
			elif node.is_class("GridMap") and node.bake_navigation and node.mesh_library:
				for at in node.get_used_cells():
					var item: int = node.get_cell_item(at)
					var place := Transform3D(node.get_cell_item_basis(at), node.map_to_local(at))
					place = node.global_transform * place * node.mesh_library.get_item_navigation_mesh_transform(item)
					regions.append(_region(node.mesh_library.get_item_navigation_mesh(item), place))
		regions = PackedStringArray(Array(regions).filter(func(region): return region != ""))
		if regions:
			var margin := NavigationServer3D.map_get_edge_connection_margin(nodes[0].get_world_3d().navigation_map)
			regions.insert(0, "#@navmesh,%.3f" % (margin if regions.size() > 1 else 0.0))
		return regions

	func _region(mesh: NavigationMesh, place: Transform3D) -> String:
		var lines := PackedStringArray(["#@region"])
		for face in _faces(mesh, place):
			lines.append("#@face" + Text.in_space(face))
		return "\n".join(lines) if lines.size() > 1 else ""

	func _faces(mesh, place) -> Array:
		var faces := []
		var vertices = place * mesh.get_vertices() if mesh else []
		for index in mesh.get_polygon_count() if mesh else 0:
			var corners := Array(mesh.get_polygon(index))
			if corners.size() > 2:
				faces.append(corners.map(func(corner): return vertices[corner]))
		return faces

	func _polygons(nodes: Array, cell: float) -> PackedStringArray:
		var faces := []
		for node in nodes if stands_for_walls else []:
			if node is NavigationRegion2D:
				faces.append_array(_faces(node.navigation_polygon, node.global_transform))
			elif node.get("tile_set") and node.tile_set.get_navigation_layers_count() > 0:
				for layer in range(node.get_layers_count()).map(func(own): return [own]) if node.is_class("TileMap") else [[]]:
					for at in node.callv("get_used_cells", layer):
						var tile: TileData = node.callv("get_cell_tile_data", layer + [at])
						faces.append_array(_faces(tile.get_navigation_polygon(0) if tile else null, Walls.tile_transform(node, layer, at)))
		if faces.is_empty():
			return PackedStringArray()
		var bounds := Rect2(faces[0][0], Vector2.ZERO)
		var lines := PackedStringArray([""])
		for face in faces:
			lines.append("#@floor" + Text.on_ground(face))
			for corner in face:
				bounds = bounds.expand(corner)
		bounds = bounds.grow(2.0 * cell)
		lines[0] = "#@wall" + Text.on_ground([bounds.position, bounds.end])
		return lines
