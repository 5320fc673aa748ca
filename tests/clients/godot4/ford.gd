# Two banks, and a ford on the second navigation layer that only a wader may use. Its states are an enum of
# another name. Nothing here knows of Jamscope.
extends Node2D

var ticks := 0


class Walker extends Node2D:
	enum Mode { WALK, ATTACK }

	var state := Mode.WALK
	var navigator := NavigationAgent2D.new()

	func _physics_process(delta: float) -> void:
		if navigator.target_position and position.distance_to(navigator.target_position) < 60:
			state = Mode.ATTACK
		elif navigator.target_position:
			position = position.move_toward(navigator.get_next_path_position(), 80 * delta)


func _ready() -> void:
	for part in 3:
		var region := NavigationRegion2D.new()
		region.navigation_polygon = NavigationPolygon.new()
		region.navigation_polygon.vertices = [Vector2(0, 0), Vector2(100, 0), Vector2(100, 100), Vector2(0, 100)]
		region.navigation_polygon.add_polygon([0, 1, 2, 3])
		region.navigation_layers = 2 if part == 1 else 1
		region.position.x = 100 * part
		add_child(region)
	for layers in [1, 3]:
		var walker := Walker.new()
		walker.position = Vector2(10, 20 * layers)
		walker.navigator.navigation_layers = layers
		walker.add_child(walker.navigator)
		add_child(walker)


func _physics_process(_delta: float) -> void:
	ticks += 1
	if ticks == 20:
		get_child(3).navigator.target_position = Vector2(95, 20)
		get_child(4).navigator.target_position = Vector2(290, 60)
	if ticks == 600:
		get_tree().quit()
