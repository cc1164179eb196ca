## Adds the graph's global parameters to the project when one of its materials is loaded.
## Those that the project has already are left as they are.
@tool
extends Resource

# The renderer does not keep a texture alive.
static var _kept := []


static func _static_init() -> void:
	${globals}


static func _add(uniform: String, type_name: String, type: RenderingServer.GlobalShaderParameterType, value: Variant) -> void:
	var setting := "shader_globals/" + uniform
	if not ProjectSettings.has_setting(setting):
		ProjectSettings.set_setting(setting, {"type": type_name, "value": value.resource_path if value is Texture else value})
		RenderingServer.global_shader_parameter_add(uniform, type, value)
		_kept.append(value)
