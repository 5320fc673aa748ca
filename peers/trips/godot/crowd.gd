# Character bodies with navigation agents, on a mesh that Godot bakes. ../engines.py describes what it
# reads and prints.
extends SceneTree

const PIXELS_A_METRE := 40.0
const LONGEST_LINE := 4096


# It moves as Godot's manual has it: towards the next point of the path, at the velocity that avoidance allows.
class Walker extends CharacterBody2D:
	var agent := NavigationAgent2D.new()
	var is_going := false

	func _init(radius: float, speed: float, mesh_radius: float, avoids: bool) -> void:
		motion_mode = MOTION_MODE_FLOATING
		wall_min_slide_angle = 0
		var collider := CollisionShape2D.new()
		collider.shape = CircleShape2D.new()
		collider.shape.radius = radius
		add_child(collider)
		agent.radius = radius * 1.1
		agent.max_speed = speed
		agent.neighbor_distance = 10 * radius
		agent.time_horizon_agents = 0.6
		agent.path_desired_distance = 0.8 * mesh_radius
		agent.target_desired_distance = 0.5 * mesh_radius
		agent.path_max_distance = 5 * mesh_radius
		agent.avoidance_enabled = avoids
		agent.velocity_computed.connect(move)
		add_child(agent)

	func steer() -> void:
		var wanted := Vector2.ZERO
		if is_going and not agent.is_navigation_finished():
			wanted = position.direction_to(agent.get_next_path_position()) * agent.max_speed
		if agent.avoidance_enabled:
			agent.velocity = wanted
		else:
			move(wanted)

	func move(allowed: Vector2) -> void:
		if is_going:
			velocity = allowed
			move_and_slide()

	func go(goal: Vector2) -> PackedVector2Array:
		is_going = true
		agent.target_position = goal
		# The agent plans only when it is asked for a point.
		agent.get_next_path_position()
		return agent.get_current_navigation_path()

	func retire() -> void:
		is_going = false
		collision_layer = 0
		agent.avoidance_enabled = false


var world: Node2D
var geometry: NavigationMeshSourceGeometryData2D
var walkers: Array[Walker] = []
var mesh_radius := 0.0
var avoids := false
var steps_left := 0


func _physics_process(_delta: float) -> bool:
	if steps_left == 0 and world:
		answer(walkers.map(func(walker: Walker) -> Vector2: return walker.position))
	while steps_left == 0:
		var words := OS.read_string_from_stdin(LONGEST_LINE).strip_edges().split(" ", true, 1)
		if words[0].is_empty():
			return true
		obey(words[0], words[1].split_floats(" "))
	steps_left -= 1
	for walker in walkers:
		walker.steer()
	return false


func obey(order: String, numbers: PackedFloat64Array) -> void:
	match order:
		"floor": begin(points(numbers))
		"bake": geometry.add_obstruction_outline(points(numbers))
		"solid": add_collider(points(numbers), CollisionPolygon2D.BUILD_SOLIDS)
		"hollow": add_collider(points(numbers), CollisionPolygon2D.BUILD_SEGMENTS)
		"build": build(numbers[0] * PIXELS_A_METRE, int(numbers[1]), numbers[2] > 0)
		"add": add_walker(points(numbers)[0], numbers[2] * PIXELS_A_METRE, numbers[3] * PIXELS_A_METRE)
		"go": answer(walkers[int(numbers[0])].go(points(numbers.slice(1))[0]))
		"put": walkers[int(numbers[0])].position = points(numbers.slice(1))[0]
		"stop": walkers[int(numbers[0])].is_going = false
		"remove": walkers[int(numbers[0])].retire()
		"step": steps_left = int(numbers[0])


func begin(outline: PackedVector2Array) -> void:
	if world:
		world.free()
	walkers.clear()
	world = Node2D.new()
	root.add_child(world)
	geometry = NavigationMeshSourceGeometryData2D.new()
	geometry.add_traversable_outline(outline)


func add_collider(polygon: PackedVector2Array, mode: CollisionPolygon2D.BuildMode) -> void:
	var collider := CollisionPolygon2D.new()
	collider.build_mode = mode
	collider.polygon = polygon
	var body := StaticBody2D.new()
	body.add_child(collider)
	world.add_child(body)


func build(radius: float, rate: int, has_avoidance: bool) -> void:
	mesh_radius = radius
	avoids = has_avoidance
	Engine.physics_ticks_per_second = rate
	var mesh := NavigationPolygon.new()
	mesh.agent_radius = radius
	NavigationServer2D.bake_from_source_geometry_data(mesh, geometry)
	var region := NavigationRegion2D.new()
	region.navigation_polygon = mesh
	world.add_child(region)


func add_walker(at: Vector2, radius: float, speed: float) -> void:
	var walker := Walker.new(radius, speed, mesh_radius, avoids)
	walker.position = at
	world.add_child(walker)
	walkers.append(walker)


func points(numbers: PackedFloat64Array) -> PackedVector2Array:
	var found := PackedVector2Array()
	for at in range(0, numbers.size() - 1, 2):
		found.append(Vector2(numbers[at], numbers[at + 1]) * PIXELS_A_METRE)
	return found


func answer(found: PackedVector2Array) -> void:
	var line := "="
	for point in found:
		line += " %.4f %.4f" % [point.x / PIXELS_A_METRE, point.y / PIXELS_A_METRE]
	print(line)
