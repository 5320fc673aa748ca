# Times the client in a scene of 300 agents and 5,000 nodes, to which one node is added at every tick.
extends Node

const TICKS = 600

var agents := []
var microseconds := []


func _ready() -> void:
	Jamscope.set_physics_process(false)
	var region := NavigationRegion2D.new()
	region.navigation_polygon = NavigationPolygon.new()
	region.navigation_polygon.vertices = [Vector2(0, 0), Vector2(4000, 0), Vector2(4000, 4000), Vector2(0, 4000)]
	region.navigation_polygon.add_polygon([0, 1, 2, 3])
	add_child(region)
	for number in 300:
		var agent := CharacterBody2D.new()
		agent.position = Vector2(50 + 30 * (number % 20), 50 + 30 * floori(number / 20.0))
		agent.add_child(NavigationAgent2D.new())
		add_collider(agent)
		agents.append(agent)
	for number in 1000:
		var wall := StaticBody2D.new()
		wall.position = Vector2(40 * (number % 100), 3000 + 40 * floori(number / 100.0))
		add_collider(wall)
	while get_tree().get_node_count() < 5000:
		add_child(Sprite2D.new())


func add_collider(body: Node) -> void:
	var collider := CollisionShape2D.new()
	collider.shape = CircleShape2D.new()
	body.add_child(collider)
	add_child(body)


func _physics_process(delta: float) -> void:
	for index in agents.size():
		var navigator: NavigationAgent2D = agents[index].get_child(0)
		# Each gets a new goal twice a second.
		if (microseconds.size() + index) % 30 == 0:
			navigator.target_position = agents[index].position + Vector2(500, 100)
		agents[index].position = agents[index].position.move_toward(navigator.get_next_path_position(), 100 * delta)
	var start := Time.get_ticks_usec()
	add_child(Node2D.new())
	Jamscope._physics_process(delta)
	microseconds.append(Time.get_ticks_usec() - start)
	if microseconds.size() == TICKS:
		# The first tick sends the level.
		var later := microseconds.slice(1)
		var mean: float = later.reduce(func(sum, each): return sum + each) / 1000.0 / later.size()
		print("The client takes %.2f ms a tick on average, %.2f at most, and %.0f for the first." % [mean, later.max() / 1000.0, microseconds[0] / 1000.0])
		get_tree().quit()
