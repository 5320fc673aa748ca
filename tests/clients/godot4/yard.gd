# Goblins cross a yard of tiles, round a block, to a door that opens. Unless FIXED is set, the navigation
# polygon is baked for no radius, so they catch on the block's corner. Nothing here knows of Jamscope.
extends Node

const TILE = 32

var is_fixed := OS.has_environment("FIXED")
var map := TileMapLayer.new()
var door := StaticBody2D.new()
var spare: Node2D
var seconds := 0.0


class Goblin extends CharacterBody2D:
	enum State { IDLE, WALK }

	var state := State.IDLE
	var navigator := NavigationAgent2D.new()

	func _ready() -> void:
		motion_mode = MOTION_MODE_FLOATING
		collision_layer = 2
		navigator.path_desired_distance = 4
		add_child(navigator)
		var collider := CollisionShape2D.new()
		collider.shape = RectangleShape2D.new()
		collider.shape.size = Vector2(20, 20)
		add_child(collider)

	func _physics_process(_delta: float) -> void:
		if state == State.WALK and navigator.is_navigation_finished():
			state = State.IDLE
		if state == State.WALK:
			velocity = global_position.direction_to(navigator.get_next_path_position()) * 110
			move_and_slide()


func box(area: Rect2) -> PackedVector2Array:
	return [area.position, Vector2(area.end.x, area.position.y), area.end, Vector2(area.position.x, area.end.y)]


func body(outline: PackedVector2Array, into := StaticBody2D.new()) -> StaticBody2D:
	var collider := CollisionPolygon2D.new()
	collider.polygon = outline
	into.add_child(collider)
	add_child(into)
	return into


func _ready() -> void:
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(Image.create(TILE, TILE, false, Image.FORMAT_L8))
	source.texture_region_size = Vector2i(TILE, TILE)
	source.create_tile(Vector2i.ZERO)
	map.tile_set = TileSet.new()
	map.tile_set.tile_size = Vector2i(TILE, TILE)
	map.tile_set.add_physics_layer()
	map.tile_set.add_source(source, 0)
	source.get_tile_data(Vector2i.ZERO, 0).add_collision_polygon(0)
	source.get_tile_data(Vector2i.ZERO, 0).set_collision_polygon_points(0, 0, box(Rect2(-16, -16, 32, 32)))
	for y in 14:
		map.set_cell(Vector2i(5, y), 0, Vector2i.ZERO)
	add_child(map)

	# None of these is a solid wall.
	body(box(Rect2(0, 0, 960, 448))).get_child(0).build_mode = CollisionPolygon2D.BUILD_SEGMENTS
	body(box(Rect2(200, 0, 30, 448))).collision_layer = 0
	var block := Rect2(384, 128, 128, 320)
	body(box(block))
	body(box(Rect2(700, 0, 16, 448)), door)

	var geometry := NavigationMeshSourceGeometryData2D.new()
	geometry.add_traversable_outline(box(Rect2(0, 0, 960, 448)))
	geometry.add_obstruction_outline(box(block))
	var region := NavigationRegion2D.new()
	region.navigation_polygon = NavigationPolygon.new()
	region.navigation_polygon.agent_radius = 20 if is_fixed else 0
	NavigationServer2D.bake_from_source_geometry_data(region.navigation_polygon, geometry)
	add_child(region)

	for number in 4:
		var goblin := Goblin.new()
		goblin.name = "Goblin%d" % (number + 1)
		goblin.position = Vector2(40 + 20 * number, 220 + 50 * number)
		add_child(goblin)
	spare = get_node("Goblin4")
	spare.hide()
	var player := CharacterBody2D.new()
	player.name = "Player"
	player.position = Vector2(450, 400)
	add_child(player)


func _physics_process(delta: float) -> void:
	var before := seconds
	seconds += delta
	var passes := func(time: float) -> bool: return before < time and time <= seconds
	if passes.call(0.5):
		map.clear()
		for goblin in get_children().filter(func(child): return child is Goblin and child != spare):
			goblin.navigator.target_position = Vector2(880, goblin.position.y)
			goblin.state = Goblin.State.WALK
	if passes.call(1.5):
		Engine.time_scale = 0.15
	if passes.call(2.5):
		Engine.time_scale = 1.0
		door.position.y -= 460
	if passes.call(16.0):
		get_tree().quit()
