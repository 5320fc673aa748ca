# Plays scenes of 30 ticks in Godot 3 or 4. SCENES has the steps, such as "0 change 2 reload 3 crash",
# where a number is a scene's agents. RUN_FILE is the file to write, if any.
extends Node2D

var steps = OS.get_environment("SCENES").split(" ")
var step = Engine.get_meta("step") if Engine.has_meta("step") else 0
var ticks = 0


func _ready():
	Jamscope.file_path = OS.get_environment("RUN_FILE")
	var door = [Vector2(0, 160), Vector2(16, 176)]
	for _swing in range(1000):
		Jamscope.floor_at(door)
		Jamscope.wall(door)
	Jamscope.floor_at(door)
	for number in range(int(steps[step])):
		var agent = Node2D.new()
		agent.position.y = 16 * number
		agent.add_to_group("agents")
		add_child(agent)


func _physics_process(_delta):
	ticks += 1
	for agent in get_children():
		agent.position.x += 1
	Jamscope.circle("sight", Vector2(8, 8), 4.0)
	var next = steps[step + 1] if step + 1 < steps.size() else "quit"
	if ticks == 31 and next == "crash":
		OS.kill(OS.get_process_id())
	if ticks == 30 and next != "crash":
		# The client must first see this tick.
		call_deferred("leave", next)


func leave(next):
	var tree = get_tree()
	Engine.set_meta("step", step + 2)
	if next == "quit":
		tree.quit()
	elif next == "reload":
		tree.reload_current_scene()
	else:
		var method = "change_scene" if tree.has_method("change_scene") else "change_scene_to_file"
		tree.call(method, "res://other_room.tscn" if name == "room" else "res://room.tscn")
