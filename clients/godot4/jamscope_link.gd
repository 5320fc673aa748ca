## Sends a Godot 4 game's agents to Jamscope, where File > Listen for a game shows their jams.
##
## Add this as an Autoload and press Play. It sends the nodes of the group "agents" or, with none, the
## parents of navigation agents or else all character bodies. In 2D it sends the walls too. An agent's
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

@export var port := 7747
## A file to write instead, such as "user://run.csv". It is flushed at every tick. It holds the newest
## scene that had agents, and earlier scenes and runs move to run-1.csv, run-2.csv and so on.
@export var file_path := ""
## About an agent's width. With 0 it is a tile, or else 16 pixels or half a metre.
@export var cell_size := 0.0

var _is_on := OS.is_debug_build()
var _peer := StreamPeerTCP.new()
var _file: FileAccess
var _is_open := false
var _retry_at := 0
var _file_retry_at := 0
var _ticks := 0
var _scene_id := 0
var _agents := []
var _navigators := {}
var _are_agents_stale := true
# The game's own shapes are sent again on each connection, and _lasting outlives a dropped tick.
var _level := {}
var _lasting := PackedStringArray()
var _tick := PackedStringArray()
var _said := {}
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
		_tick.append("#@line," + _word(category) + _list(points))


func circle(category: String, centre, radius: float) -> void:
	if _is_drawing():
		_tick.append("#@circle,%s%s,%f" % [_word(category), _list([centre]), radius])


func label(category: String, at, text: String) -> void:
	if _is_drawing():
		_tick.append("#@label,%s%s,%s" % [_word(category), _list([at]), _one_line(text)])


func _ready() -> void:
	set("process_physics_priority", 1000)
	set_physics_process(_is_on)
	if not _is_on:
		return
	if OS.has_environment("JAMSCOPE_PORT"):
		port = OS.get_environment("JAMSCOPE_PORT").to_int()
	get_tree().node_added.connect(_on_node_added)


func _on_node_added(node: Node) -> void:
	_are_agents_stale = true
	if node.get_parent() == get_tree().root and node == get_tree().current_scene and _scene_id != 0:
		_level.clear()


func _physics_process(_delta: float) -> void:
	if not _is_on:
		return
	var scene := get_tree().current_scene
	if scene and scene.get_instance_id() != _scene_id:
		# Another scene is another take.
		_scene_id = scene.get_instance_id()
		_close()
		_retry_at = 0
	_peer.poll()
	if scene and not _is_open:
		_connect(scene)
	if _is_open:
		_send_tick(scene)
	elif file_path != "" or _is_connected():
		_ticks += 1
	_tick.clear()


# A take begins with its first agent, since Jamscope cannot open one that has no rows.
func _connect(scene: Node) -> void:
	if file_path != "":
		if Time.get_ticks_msec() >= _file_retry_at and _has_agents(scene) and _create_file():
			_open(scene)
	elif _is_connected():
		if _has_agents(scene):
			_peer.set_no_delay(true)
			_open(scene)
	elif Time.get_ticks_msec() >= _retry_at:
		_close()
		_retry_at = Time.get_ticks_msec() + RETRY_MS
		_peer.connect_to_host("127.0.0.1", port)


func _is_connected() -> bool:
	return _peer.get_status() == StreamPeerTCP.STATUS_CONNECTED


func _has_agents(scene: Node) -> bool:
	for agent in _find_agents(scene):
		if is_instance_valid(agent) and agent.is_inside_tree():
			return true
	return false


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
	_is_open = true
	_said.clear()
	var header := "tick,id,x,y,group,radius,goal_x,goal_y,state\n# fps: %d\n"
	_unsent = (header % Engine.physics_ticks_per_second).to_utf8_buffer()
	_lasting = PackedStringArray(["#@name,%s" % scene.name])
	var cell := 0.5 if scene is Node3D else 16.0
	for node in [scene] + Array(scene.find_children("*", "", true, false)):
		if node.get_class() in ["TileMap", "TileMapLayer"] and node.tile_set:
			cell = node.tile_set.tile_size.y * absf(node.global_scale.y)
			_list_tiles(node)
		elif node.get_parent() is StaticBody2D:
			_list_collider(node)
	_lasting.append("#@cell,%f" % (cell_size if cell_size > 0.0 else cell))
	_lasting.append_array(PackedStringArray(_level.keys()))


func _close() -> void:
	_is_open = false
	_ticks = 0
	_file = null
	_peer = StreamPeerTCP.new()


func _send_tick(scene: Node) -> void:
	if _unsent.size() < BACKLOG and scene:
		for agent in _find_agents(scene):
			if is_instance_valid(agent) and agent.is_inside_tree():
				_add_agent(agent)
		_tick.append("#@end\n")
		_unsent.append_array("\n".join(_lasting + _tick).to_utf8_buffer())
		_lasting.clear()
	_ticks += 1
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


func _find_agents(scene: Node) -> Array:
	if _are_agents_stale:
		_are_agents_stale = false
		_navigators.clear()
		var bodies := []
		for node in scene.find_children("*", "", true, false):
			if node is NavigationAgent2D or node is NavigationAgent3D:
				_navigators[node.get_parent()] = node
			elif node is CharacterBody2D or node is CharacterBody3D:
				bodies.append(node)
		_agents = bodies if _navigators.is_empty() else _navigators.keys()
	var chosen := get_tree().get_nodes_in_group("agents")
	if chosen.is_empty():
		return _agents
	return chosen


func _add_agent(agent) -> void:
	var id: int = agent.get_instance_id()
	var more := {}
	var navigator = _navigators.get(agent)
	if is_instance_valid(navigator) and not navigator.get_current_navigation_path().is_empty():
		more = {"goal": navigator.target_position, "path": navigator.get_current_navigation_path()}
	if agent.has_method("jamscope_details"):
		more.merge(agent.jamscope_details(), true)
	var goal: String = _list([more.goal]) if more.get("goal") != null else ",,"
	_tick.append("%d,%d%s,%s,%s%s,%s" % [_ticks, id, _list([agent.global_position]),
			_word(more.get("group", "")), more.get("radius", ""), goal, _word(more.get("state", ""))])
	if more.has("path"):
		_say("#@path,%d" % id, _list(more.path))
	if more.has("note"):
		_say("#@note,%d" % id, "," + _one_line(more.note))


func _say(start: String, rest: String) -> void:
	if _said.get(start, "-") != rest:
		_said[start] = rest
		_tick.append(start + rest)


# A paused game has no ticks to empty _tick, but it may go on drawing.
func _is_drawing() -> bool:
	return _is_on and (_is_open or file_path != "") and _tick.size() < MOST_LINES


func _shape(start: String, points) -> void:
	if not _is_on:
		return
	var text := start + _list(points)
	# A repeated shape only moves to the end, so a door that opens and closes does not grow the level.
	_level.erase(text)
	if _level.size() < MOST_LINES:
		_level[text] = true
	if _is_open:
		_lasting.append(text)
		if _lasting.size() > 2 * MOST_LINES:
			# Jamscope has stopped reading, so start afresh.
			_close()


# A TileMap's methods take a layer first, and a TileMapLayer's do not.
func _list_tiles(map) -> void:
	var layers := [[]]
	if map.get_class() == "TileMap":
		layers = range(map.get_layers_count()).map(func(layer): return [layer])
	for layer in layers:
		for cell in map.callv("get_used_cells", layer):
			var tile = map.callv("get_cell_tile_data", layer + [cell])
			var flags: int = map.callv("get_cell_alternative_tile", layer + [cell])
			var place: Transform2D = map.global_transform * Transform2D(0.0, map.map_to_local(cell))
			place = place.scaled_local(Vector2(-1 if flags & 4096 else 1, -1 if flags & 8192 else 1))
			if flags & 16384:
				place = Transform2D(place.y, place.x, place.origin)
			for physics in range(map.tile_set.get_physics_layers_count() if tile else 0):
				for index in range(tile.get_collision_polygons_count(physics)):
					_list_wall(place, tile.get_collision_polygon_points(physics, index))


func _list_collider(node) -> void:
	if node is CollisionPolygon2D and not node.disabled:
		_list_wall(node.global_transform, node.polygon)
	elif node is CollisionShape2D and not node.disabled:
		_list_wall(node.global_transform, _outline(node.shape))


func _outline(shape) -> PackedVector2Array:
	var points := PackedVector2Array()
	if shape is RectangleShape2D:
		for corner in [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]:
			points.append(corner * shape.size / 2.0)
	elif shape is ConvexPolygonShape2D:
		points = shape.points
	elif shape is CircleShape2D or shape is CapsuleShape2D:
		var half: float = shape.height / 2.0 - shape.radius if shape is CapsuleShape2D else 0.0
		for step in range(12):
			var point := Vector2(shape.radius, 0.0).rotated((step + 0.5) * TAU / 12.0)
			points.append(point + Vector2(0.0, half * signf(point.y)))
	return points


func _list_wall(place: Transform2D, points: PackedVector2Array) -> void:
	if points.size() > 2:
		_lasting.append("#@wall" + _list(place * points))


# In 3D, the ground is x and z.
func _list(points) -> String:
	var text := ""
	for point in points:
		text += ",%.3f,%.3f" % [point.x, point.z if point is Vector3 else point.y]
	return text


func _word(value) -> String:
	return _one_line(value).replace(",", " ").replace('"', " ")


func _one_line(value) -> String:
	return str(value).replace("\n", " ")
