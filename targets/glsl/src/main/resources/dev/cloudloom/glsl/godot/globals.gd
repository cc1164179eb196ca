## Adds the graph's global parameters to the project when one of its materials is loaded.
## A value that was changed in the project's settings stays. The others follow the graph.
@tool
extends Resource

const GRAPH := "${graph}"

# The renderer does not keep a texture alive.
static var _kept := []


static func _static_init() -> void:
	${globals}


static func _add(uniform: String, type_name: String, type: RenderingServer.GlobalShaderParameterType, value: Variant) -> void:
	var setting := "shader_globals/" + uniform
	var stored: Variant = value.resource_path if value is Texture else value
	var present: Dictionary = ProjectSettings.get_setting(setting, {})
	if present.is_empty():
		RenderingServer.global_shader_parameter_add(uniform, type, value)
	elif _is_outdated(present, type_name, stored):
		RenderingServer.global_shader_parameter_set(uniform, value)
	else:
		return
	ProjectSettings.set_setting(setting, {"type": type_name, "value": stored, "default": stored, "graph": GRAPH})
	_kept.append(value)


## Whether a setting still has a default that this graph gave it, and no longer has.
static func _is_outdated(setting: Dictionary, type_name: String, default: Variant) -> bool:
	return setting.get("graph") == GRAPH and setting.type == type_name and setting.value == setting.default and setting.value != default
