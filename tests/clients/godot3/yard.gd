# Goblins walk across a yard through a row of tiles that is removed and a door that slides open, partly in
# slow motion. Unless FIXED is set, a crate stops one of them. Nothing here knows of Jamscope but its goal.
extends Node

var map := TileMap.new()
var door: StaticBody2D
var seconds := 0.0


class Goblin extends KinematicBody2D:
	enum State { IDLE, WALK }

	var state: int = State.IDLE

	func _ready() -> void:
		collision_layer = 2
		add_to_group("agents")
		var collider := CollisionShape2D.new()
		collider.shape = RectangleShape2D.new()
		add_child(collider)

	func jamscope_details() -> Dictionary:
		return {"goal": Vector2(880, position.y)}

	func _physics_process(_delta: float) -> void:
		if state == State.WALK and position.x < 878:
			move_and_slide(Vector2(110, 0))


func box(area: Rect2) -> PoolVector2Array:
	return PoolVector2Array([area.position, Vector2(area.end.x, area.position.y), area.end, Vector2(area.position.x, area.end.y)])


func body(area: Rect2) -> StaticBody2D:
	var wall := StaticBody2D.new()
	var collider := CollisionPolygon2D.new()
	collider.polygon = box(area)
	wall.add_child(collider)
	add_child(wall)
	return wall


func _ready() -> void:
	var solid := ConvexPolygonShape2D.new()
	solid.points = box(Rect2(0, 0, 32, 32))
	map.cell_size = Vector2(32, 32)
	map.tile_set = TileSet.new()
	map.tile_set.create_tile(0)
	map.tile_set.tile_add_shape(0, solid, Transform2D())
	for y in 14:
		map.set_cell(5, y, 0)
	add_child(map)

	# Neither of these is a solid wall.
	body(Rect2(0, 0, 960, 448)).get_child(0).build_mode = CollisionPolygon2D.BUILD_SEGMENTS
	body(Rect2(200, 0, 30, 448)).collision_layer = 0
	door = body(Rect2(700, 0, 16, 448))
	if not OS.has_environment("FIXED"):
		body(Rect2(384, 96, 64, 64))
	for number in 4:
		var goblin := Goblin.new()
		goblin.name = "Goblin%d" % (number + 1)
		goblin.position = Vector2(40, 128 + 80 * number)
		add_child(goblin)
	get_node("Goblin4").hide()
	var player := KinematicBody2D.new()
	player.name = "Player"
	player.position = Vector2(450, 400)
	add_child(player)


func _physics_process(delta: float) -> void:
	var before := seconds
	seconds += delta
	if before < 0.5 and seconds >= 0.5:
		map.clear()
		for number in 3:
			get_node("Goblin%d" % (number + 1)).state = Goblin.State.WALK
	Engine.time_scale = 0.15 if seconds > 1.5 and seconds < 2.5 else 1.0
	if seconds > 2.5:
		door.position.y = max(-460, door.position.y - 20)
	if seconds > 16.0:
		get_tree().quit()
