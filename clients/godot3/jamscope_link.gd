# Sends a Godot 3 game's agents to Jamscope, where File > Listen for a game shows their jams.
#
# Add this as an AutoLoad and press Play. It sends the nodes of the group "agents" or, with none, the
# parents of navigation agents or else all kinematic bodies. In 2D it sends the walls too. An agent's
# script can say more with a method such as:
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

export var port := 7747
# A file to write instead, such as "user://run.csv". It is flushed at every tick. It holds the newest
# scene that had agents, and earlier scenes and runs move to run-1.csv, run-2.csv and so on.
export var file_path := ""
# About an agent's width. With 0 it is a tile, or else 16 pixels or half a metre.
export var cell_size := 0.0

var _is_on := OS.is_debug_build()
var _peer := StreamPeerTCP.new()
var _file: File
var _is_open := false
var _retry_at := 0
var _file_retry_at := 0
var _ticks := 0
var _scene_id := 0
var _agents := []
var _are_agents_stale := true
# The game's own shapes are sent again on each connection, and _lasting outlives a dropped tick.
var _level := {}
var _lasting := PoolStringArray()
var _tick := PoolStringArray()
var _said := {}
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
		_tick.append("#@line," + _word(category) + _list(points))


func circle(category: String, centre, radius: float) -> void:
	if _is_drawing():
		_tick.append("#@circle,%s%s,%f" % [_word(category), _list([centre]), radius])


func label(category: String, at, text: String) -> void:
	if _is_drawing():
		_tick.append("#@label,%s%s,%s" % [_word(category), _list([at]), _one_line(text)])


func _ready() -> void:
	process_priority = 1000
	set_physics_process(_is_on)
	if not _is_on:
		return
	if OS.has_environment("JAMSCOPE_PORT"):
		port = int(OS.get_environment("JAMSCOPE_PORT"))
	get_tree().connect("node_added", self, "_on_node_added")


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
	if scene and not _is_open:
		_connect(scene)
	if _is_open:
		_send_tick(scene)
	elif file_path != "" or _is_connected():
		_ticks += 1
	_tick = PoolStringArray()


# A take begins with its first agent, since Jamscope cannot open one that has no rows.
func _connect(scene: Node) -> void:
	if file_path != "":
		if OS.get_ticks_msec() >= _file_retry_at and _has_agents(scene) and _create_file():
			_open(scene)
	elif _is_connected():
		if _has_agents(scene):
			_peer.set_no_delay(true)
			_open(scene)
	elif OS.get_ticks_msec() >= _retry_at:
		_close()
		_retry_at = OS.get_ticks_msec() + RETRY_MS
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
	_is_open = true
	_said = {}
	var header := "tick,id,x,y,group,radius,goal_x,goal_y,state\n# fps: %d\n"
	_unsent = (header % Engine.iterations_per_second).to_utf8()
	var lines := ["#@name," + scene.name]
	var cell := 0.5 if scene is Spatial else 16.0
	for node in _all_under(scene):
		if node is TileMap:
			cell = node.cell_size.y * abs(node.global_scale.y)
			_list_tiles(node, lines)
		elif node.get_parent() is StaticBody2D:
			_list_collider(node, lines)
	lines.append("#@cell,%f" % (cell_size if cell_size > 0.0 else cell))
	_lasting = PoolStringArray(lines + _level.keys())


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
		_unsent.append_array((_lasting + _tick + PoolStringArray(["#@end\n"])).join("\n").to_utf8())
		_lasting = PoolStringArray()
	_ticks += 1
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


func _find_agents(scene: Node) -> Array:
	var chosen := get_tree().get_nodes_in_group("agents")
	if chosen.empty() and _are_agents_stale:
		_are_agents_stale = false
		_agents = []
		var bodies := []
		for node in _all_under(scene):
			if node.get_class() in ["NavigationAgent2D", "NavigationAgent"]:
				_agents.append(node.get_parent())
			elif node is KinematicBody2D or node is KinematicBody:
				bodies.append(node)
		if _agents.empty():
			_agents = bodies
	return _agents if chosen.empty() else chosen


func _add_agent(agent: Node) -> void:
	var id := agent.get_instance_id()
	var more: Dictionary = agent.jamscope_details() if agent.has_method("jamscope_details") else {}
	var goal := _list([more.goal]) if more.get("goal") != null else ",,"
	_tick.append("%d,%d%s,%s,%s%s,%s" % [_ticks, id, _list([agent.global_transform.origin]),
			_word(more.get("group", "")), more.get("radius", ""), goal, _word(more.get("state", ""))])
	if more.has("path"):
		_say("#@path,%d" % id, _list(more.path))
	if more.has("note"):
		_say("#@note,%d" % id, "," + _one_line(more.note))


func _say(start: String, rest: String) -> void:
	if _said.get(start) != rest:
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


func _list_tiles(map: TileMap, lines: Array) -> void:
	for cell in map.get_used_cells() if map.tile_set else []:
		var origin := map.map_to_world(cell)
		for part in map.tile_set.tile_get_shapes(map.get_cellv(cell)):
			var tile := map.get_cell_autotile_coord(int(cell.x), int(cell.y))
			if part.shape and part.autotile_coord == tile:
				var place: Transform2D = map.global_transform * Transform2D(0, origin)
				_list_shape(part.shape, place * _flip(map, cell) * part.shape_transform, lines)


func _flip(map: TileMap, cell: Vector2) -> Transform2D:
	var x := int(cell.x)
	var y := int(cell.y)
	var turn := Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	var flips := Vector2(int(map.is_cell_x_flipped(x, y)), int(map.is_cell_y_flipped(x, y)))
	var flip := Transform2D(Vector2(1 - 2 * flips.x, 0), Vector2(0, 1 - 2 * flips.y), flips * map.cell_size)
	return flip * turn if map.is_cell_transposed(x, y) else flip


func _list_collider(node: Node, lines: Array) -> void:
	if node is CollisionPolygon2D and not node.disabled:
		lines.append("#@wall" + _list(node.global_transform.xform(node.polygon)))
	elif node is CollisionShape2D and not node.disabled and node.shape:
		_list_shape(node.shape, node.global_transform, lines)


func _list_shape(shape: Shape2D, place: Transform2D, lines: Array) -> void:
	var points := PoolVector2Array()
	if shape is RectangleShape2D:
		for corner in [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]:
			points.append(corner * shape.extents)
	elif shape is ConvexPolygonShape2D:
		points = shape.points
	elif shape is CircleShape2D or shape is CapsuleShape2D:
		var half: float = shape.height / 2 if shape is CapsuleShape2D else 0.0
		for step in 12:
			var point: Vector2 = Vector2(shape.radius, 0).rotated((step + 0.5) * TAU / 12)
			points.append(point + Vector2(0, half * sign(point.y)))
	if points.size() > 2:
		lines.append("#@wall" + _list(place.xform(points)))


func _all_under(node: Node, found := []) -> Array:
	found.append(node)
	for child in node.get_children():
		_all_under(child, found)
	return found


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
