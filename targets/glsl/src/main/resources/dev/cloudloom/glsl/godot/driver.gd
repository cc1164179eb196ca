## The clock and the parameters of one material, which the nodes that use it share.
## Each graph's script extends this with its own motions.
extends RefCounted

enum Holder { MATERIAL, INSTANCE, GLOBAL }

## Godot lets only its editor read a global back, so their values are kept on the scene tree.
const GLOBALS := &"cloudloom_globals"

## A working copy, so that the files' own values stay to be blended to.
var material: ShaderMaterial
var paused := false
var time_scale := 1.0
var time := 0.0
## For each node, the instance parameters that it has set for itself.
var nodes: Dictionary[Node, Dictionary] = {}

# For each motion, how far it has come and the clock's last reading. Then the shader's share.
var moved := PackedFloat64Array()
var ticks := PackedFloat64Array()
var parts := PackedFloat64Array()

# Held so that loading its file again finds this driver.
var _source: ShaderMaterial
var _defaults: ShaderMaterial
var _parameters: Dictionary
var _uniforms: Array
var _globals: Dictionary
var _instance_values := {}
# Whether the shader is a changed copy of the plain one, which knows no motions.
var _takes_time: bool
var _frame := -1
var _from := {}
var _to := {}
var _blend_seconds := 0.0
var _blend_age := 0.0


func _init(source: ShaderMaterial, defaults: ShaderMaterial, shader: Shader, parameters: Dictionary, uniforms: Array) -> void:
	_source = source
	_defaults = defaults
	_parameters = parameters
	_uniforms = uniforms
	material = source.duplicate()
	material.shader = shader
	_takes_time = shader.code.contains("uniform bool use_custom_time = false;")
	moved.resize(2 * uniforms.size())
	ticks.resize(2 * uniforms.size())
	parts.resize(4 * uniforms.size())
	_globals = Engine.get_main_loop().get_meta(GLOBALS, {})
	Engine.get_main_loop().set_meta(GLOBALS, _globals)
	for key: String in parameters:
		var value: Variant = _read(source, key)
		# A global belongs to the whole game, so only a preset that changes it may set it.
		if parameters[key].holder != Holder.GLOBAL or value != _read(defaults, key):
			_write(key, value)


## The uniforms that are ticked under a node's Instance Shader Parameters.
static func ticked_on(node: Node) -> Dictionary:
	var ticked := {}
	for property in node.get_property_list():
		if property.name.begins_with("instance_shader_parameters/") and property.usage & PROPERTY_USAGE_STORAGE:
			ticked[property.name.get_file()] = true
	return ticked


## Takes a node on, and gives it every instance parameter that is not its own.
func add(node: Node, own: Dictionary) -> void:
	nodes[node] = own
	for key: String in _instance_values:
		if not own.has(_parameters[key].uniform):
			node.set_instance_shader_parameter(_parameters[key].uniform, _instance_values[key])


## Runs once a frame, however many nodes ask.
func process(delta: float) -> void:
	if _frame != Engine.get_process_frames():
		_frame = Engine.get_process_frames()
		_blend(delta)
		advance(0.0 if paused else delta * time_scale)


func advance(seconds: float) -> void:
	time += seconds
	_move_all()
	if _takes_time:
		send("use_custom_time", true)
		send("custom_time", time)
	for i in _uniforms.size():
		send(_uniforms[i], Vector4(parts[4 * i], parts[4 * i + 1], parts[4 * i + 2], parts[4 * i + 3]))


func seek(seconds: float) -> void:
	moved.fill(0.0)
	ticks.fill(0.0)
	time = 0.0
	advance(seconds)


## Sets a uniform only if it differs, since any change makes a sky rebuild its radiance map.
func send(uniform: String, value: Variant) -> void:
	if not is_same(material.get_shader_parameter(uniform), value):
		material.set_shader_parameter(uniform, value)


func get_parameter(key: String, node: Node = null) -> Variant:
	if not _knows(key):
		return null
	var uniform: String = _parameters[key].uniform
	match _parameters[key].holder:
		Holder.INSTANCE:
			return node.get_instance_shader_parameter(uniform) if node else _instance_values[key]
		Holder.GLOBAL:
			if not _globals.has(uniform):
				var start: Variant = ProjectSettings.get_setting("shader_globals/" + uniform).value
				_globals[uniform] = load(start) if start is String else start
			return _globals[uniform]
	return _read(material, key)


func set_parameter(key: String, value: Variant, node: Node) -> void:
	if not _knows(key):
		return
	var type := typeof(_read(_defaults, key))
	if typeof(value) == TYPE_INT and type == TYPE_FLOAT:
		value = float(value)
	if typeof(value) != type:
		push_error("%s must be a %s, not a %s" % [key, type_string(type), type_string(typeof(value))])
	elif _parameters[key].has("low") and not _is_within(value, _parameters[key].low, _parameters[key].high):
		push_error("%s must be in %s..%s, not %s" % [key, _parameters[key].low, _parameters[key].high, value])
	elif _parameters[key].holder == Holder.INSTANCE:
		nodes[node][_parameters[key].uniform] = true
		node.set_instance_shader_parameter(_parameters[key].uniform, value)
	else:
		_to.erase(key)
		_write(key, value)


func blend_to(target: ShaderMaterial, seconds: float) -> void:
	_to.clear()
	for key: String in _parameters:
		_from[key] = get_parameter(key)
		if _from[key] != _read(target, key):
			_to[key] = _read(target, key)
	_blend_seconds = seconds
	_blend_age = 0.0
	_blend(0.0)


func move(index: int, rate: float, tick: float) -> void:
	${move}


func _move_all() -> void:
	pass


func _blend(delta: float) -> void:
	_blend_age += delta
	var done := _blend_age >= _blend_seconds
	var weight := 1.0 if done else smoothstep(0.0, _blend_seconds, _blend_age)
	for key: String in _to:
		if _parameters[key].blends and not done:
			_write(key, _mix(_from[key], _to[key], weight))
		elif weight >= 0.5:
			_write(key, _to[key])
	if done:
		_to.clear()


func _mix(from: Variant, to: Variant, weight: float) -> Variant:
	match typeof(to):
		TYPE_INT:
			return roundi(lerpf(from, to, weight))
		TYPE_VECTOR2I, TYPE_VECTOR3I, TYPE_VECTOR4I:
			return from + type_convert(round((to - from) * weight), typeof(to))
	return lerp(from, to, weight)


func _is_within(value: Variant, low: float, high: float) -> bool:
	if value is int or value is float:
		return value >= low and value <= high
	# A vector holds floats, so its bounds are rounded as they would be.
	var bounds := Vector2(low, high)
	return value is Color or (value[value.min_axis_index()] >= bounds.x and value[value.max_axis_index()] <= bounds.y)


func _knows(key: String) -> bool:
	if not _parameters.has(key):
		push_error("There is no parameter %s, only %s" % [key, ", ".join(_parameters.keys())])
	return _parameters.has(key)


## What a material says of a parameter, or else the default.
func _read(from: ShaderMaterial, key: String) -> Variant:
	var uniform: String = _parameters[key].uniform
	var prefix: String = ["shader_parameter/", "metadata/instance_", "metadata/global_"][_parameters[key].holder]
	var value: Variant = from.get(prefix + uniform)
	return _defaults.get(prefix + uniform) if value == null else value


func _write(key: String, value: Variant) -> void:
	var uniform: String = _parameters[key].uniform
	match _parameters[key].holder:
		Holder.MATERIAL:
			send(uniform, value)
		Holder.GLOBAL:
			_globals[uniform] = value
			RenderingServer.global_shader_parameter_set(uniform, value)
		Holder.INSTANCE:
			for node: Node in nodes:
				# The game may also have set it by Godot's own means.
				if node.get_instance_shader_parameter(uniform) != _instance_values[key]:
					nodes[node][uniform] = true
				if not nodes[node].has(uniform):
					node.set_instance_shader_parameter(uniform, value)
			_instance_values[key] = value
