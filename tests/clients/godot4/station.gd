# Travellers climb a ramp to a deck over the hall, under a plain Node, on a mesh that is baked as the game
# starts. Unless FIXED is set, a step at the top is too high for the bake. Nothing here knows of Jamscope.
extends Node

var region := NavigationRegion3D.new()
var ticks := 0


class Traveller extends CharacterBody3D:
	var navigator := NavigationAgent3D.new()
	var is_sent := false

	func _ready() -> void:
		collision_layer = 2
		navigator.path_desired_distance = 0.7
		navigator.path_height_offset = -0.5
		add_child(navigator)
		var collider := CollisionShape3D.new()
		collider.shape = CapsuleShape3D.new()
		collider.shape.radius = 0.35
		collider.shape.height = 1.8
		add_child(collider)

	func _physics_process(delta: float) -> void:
		var way := Vector3.ZERO
		if is_sent and not navigator.is_navigation_finished():
			way = ((navigator.get_next_path_position() - global_position) * Vector3(1, 0, 1)).normalized() * 3.5
		velocity = Vector3(way.x, velocity.y - 9.8 * delta, way.z)
		move_and_slide()


func box(size: Vector3, at: Vector3, tilt := 0.0) -> void:
	var body := StaticBody3D.new()
	var collider := CollisionShape3D.new()
	collider.shape = BoxShape3D.new()
	collider.shape.size = size
	body.add_child(collider)
	body.transform = Transform3D(Basis(Vector3.BACK, tilt), at)
	region.add_child(body)


func _ready() -> void:
	var turned := Node3D.new()
	turned.transform = Transform3D(Basis(Vector3.UP, 0.5), Vector3(40, 7, -20))
	add_child(turned)
	turned.add_child(region)
	box(Vector3(30, 0.2, 16), Vector3(0, -0.1, 0))
	box(Vector3(sqrt(73.0), 0.2, 4), Vector3(-2, 1.4, 4), atan2(3, 8))
	box(Vector3(10, 0.2, 16), Vector3(7, 2.9 if OS.has_environment("FIXED") else 3.7, 0))
	region.navigation_mesh = NavigationMesh.new()
	region.navigation_mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	for number in 3:
		var traveller := Traveller.new()
		traveller.position = Vector3(-12, 1, 2 * number)
		turned.add_child(traveller)


func _physics_process(_delta: float) -> void:
	ticks += 1
	if ticks == 10:
		region.bake_navigation_mesh(false)
	for number in 3:
		if ticks == 60 + 90 * number:
			var traveller := region.get_parent().get_child(1 + number)
			traveller.navigator.target_position = region.to_global(Vector3(4 + 2 * number, 4, 2 * number - 7))
			traveller.is_sent = true
	if ticks == 1100:
		get_tree().quit()
