# Makes many calls in Godot 3 or 4, and prints how many items the client holds after each kind.
extends Node2D

var ticks = 0


func _ready():
	Jamscope.file_path = OS.get_environment("RUN_FILE")
	add_to_group("agents")


func _physics_process(_delta):
	ticks += 1
	if ticks < 10:
		return
	var door = [Vector2(0, 0), Vector2(16, 16)]
	for _swing in range(5000):
		Jamscope.wall(door)
		Jamscope.floor_at(door)
		Jamscope.exit(door)
		Jamscope.line("rays", door)
		Jamscope.circle("sight", door[0], 4.0)
		Jamscope.label("names", door[0], "door")
	print_held()
	for lap in range(2):
		for x in range(200000):
			Jamscope.wall([Vector2(x, lap)])
		print_held()
	get_tree().quit()


func print_held():
	var items = 0
	for property in Jamscope.get_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and typeof(Jamscope.get(property.name)) >= TYPE_DICTIONARY:
			items += Jamscope.get(property.name).size()
	print("held ", items)
