# Makes the script that sends a game's agents to Jamscope an Autoload, and lists its settings.
@tool
extends EditorPlugin

const AUTOLOAD = "Jamscope"
const SETTINGS = {"jamscope/link/port": 7747, "jamscope/link/file": "", "jamscope/link/cell_size": 0.0}


func _enter_tree() -> void:
	for key in SETTINGS:
		if not ProjectSettings.has_setting(key):
			ProjectSettings.set_setting(key, SETTINGS[key])
		ProjectSettings.set_initial_value(key, SETTINGS[key])
		ProjectSettings.set_as_basic(key, true)
	# A plugin that is enabled in project.godot by hand is never told so.
	if not ProjectSettings.has_setting("autoload/" + AUTOLOAD):
		add_autoload_singleton(AUTOLOAD, get_script().resource_path.get_base_dir().path_join("jamscope_link.gd"))
		ProjectSettings.save()


func _disable_plugin() -> void:
	remove_autoload_singleton(AUTOLOAD)
