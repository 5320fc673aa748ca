# Sixty bodies make for one gate, two cells wide. Nothing here knows of Jamscope.
extends Node2D

const GATE = Vector2(264, 144)

var ticks := 0


func _ready() -> void:
	for number in 60:
		var body := CharacterBody2D.new()
		body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
		var collider := CollisionShape2D.new()
		collider.shape = CircleShape2D.new()
		collider.shape.radius = 6
		body.add_child(collider)
		body.position = Vector2(40 + 20 * (number / 10), 50 + 20 * (number % 10) + number / 10)
		add_child(body)


func _physics_process(_delta: float) -> void:
	for body in get_children():
		if body is CharacterBody2D:
			var goal: Vector2 = GATE if body.position.x < GATE.x - 8 else Vector2(480, body.position.y)
			body.velocity = (goal - body.position).normalized() * 64
			body.move_and_slide()
			if body.position.x > 440:
				body.queue_free()
	ticks += 1
	if ticks == 720:
		get_tree().quit()
