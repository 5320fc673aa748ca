# Two streams cross on a bridge, under a plain Node, and the last walker steps off its side.
extends Node

const DECK = [Vector3(-10, 3, -1), Vector3(-10, 3, 1), Vector3(10, 3, 1), Vector3(10, 3, -1)]
const ROAD = [Vector3(-1, 0, -10), Vector3(-1, 0, 10), Vector3(1, 0, 10), Vector3(1, 0, -10)]

var walkers := []
var ticks := 0


func _ready() -> void:
	for corners in [DECK, ROAD]:
		var region := NavigationMeshInstance.new()
		region.navmesh = NavigationMesh.new()
		region.navmesh.set_vertices(PoolVector3Array(corners))
		region.navmesh.add_polygon(PoolIntArray([0, 1, 2, 3]))
		add_child(region)
	for number in 3:
		var walker := KinematicBody.new()
		walker.name = ["Above", "Below", "Careless"][number]
		walker.translation = [Vector3(-9, 3, 0), Vector3(0, 0, -9), Vector3(6, 3, -0.9)][number]
		add_child(walker)
		walkers.append(walker)


func _physics_process(delta: float) -> void:
	ticks += 1
	walkers[0].translation.x += 3 * delta
	walkers[1].translation.z += 3 * delta
	walkers[2].translation.z += delta
	walkers[2].translation.y = 3 - 4.9 * pow(max(0, walkers[2].translation.z - 1), 2)
	if ticks == 350:
		get_tree().quit()
