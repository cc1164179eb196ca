## The instance parameters of the nodes that share a material. A node keeps the values that are its
## own, and follows the shared ones in the rest.
##
## They are Godot's instance uniforms, except on Compatibility. Its shaders declare room for those of
## only 16 nodes, and its buffer is full at about 256. So there the shader gets plain uniforms, and a
## node with values of its own is drawn with a copy of the material, which only the renderer sees.
extends RefCounted

# Metadata, so that it outlasts a change of material and is copied by duplicate().
const OWN := &"_cloudloom_own"
const GIVEN := &"_cloudloom_given"
const PLAIN_VERSION := &"_cloudloom_plain_version"

## By uniform, the values for the nodes that have none of their own.
var shared := {}

var _material: ShaderMaterial
var _nodes: Dictionary
var _uniforms: Array
var _uses_copies := false
# The shared material's other properties, as the copies have them.
var _copied := {shader = null, render_priority = null, next_pass = null}
# By node: its copy of the material, and the last values that it was given by Godot's own means.
var _copies: Dictionary[int, ShaderMaterial] = {}
var _seen: Dictionary[int, Dictionary] = {}


static func are_scarce() -> bool:
	return RenderingServer.get_current_rendering_method() == "gl_compatibility"


## Changes what the renderer draws a node with, but not what the node holds.
static func draw_with(node: Node, material: RID) -> void:
	if node is CanvasItem:
		RenderingServer.canvas_item_set_material(node.get_canvas_item(), material)
	elif node is GeometryInstance3D:
		RenderingServer.instance_geometry_set_material_override(node.get_instance(), material)


## Takes the driver's working copy, and the set of its nodes.
func _init(material: ShaderMaterial, nodes: Dictionary, uniforms: Array) -> void:
	_material = material
	_nodes = nodes
	_uniforms = uniforms


## A shader's code with plain uniforms in place of its instance uniforms.
static func plain_code(shader: Shader) -> String:
	return shader.code.replace("\ninstance uniform ", "\nuniform ")


## Gives the shared material a shader, in the version that suits the renderer.
func use_shader(shader: Shader) -> void:
	if not are_scarce() or _uniforms.is_empty():
		_material.shader = shader
		return
	_material.shader = _plain_version(shader)
	for uniform: Dictionary in _material.shader.get_shader_uniform_list():
		if uniform.name in _uniforms:
			_uses_copies = true
		else:
			_copied.get_or_add("shader_parameter/" + uniform.name)


## To be called when a node is given the shared material.
func add(node: Node) -> void:
	if _uses_copies:
		_copies.erase(node.get_instance_id())
	elif shared:
		var given: Dictionary = node.get_meta(GIVEN, {})
		for property in node.get_property_list():
			if property.name.begins_with("instance_shader_parameters/") and property.usage & PROPERTY_USAGE_STORAGE:
				_notice(node, property.name.get_file(), given)
		node.set_meta(GIVEN, shared)
		for uniform: String in shared:
			node.set_instance_shader_parameter(uniform, _own(node).get(uniform, shared[uniform]))


func get_value(node: Node, uniform: String) -> Variant:
	if not _uses_copies:
		return node.get_instance_shader_parameter(uniform)
	_poll(node)
	return _own(node).get(uniform, shared[uniform])


func set_value(node: Node, uniform: String, value: Variant) -> void:
	if _uses_copies:
		_poll(node)
	else:
		node.set_instance_shader_parameter(uniform, value)
	_keep(node, uniform, value)


func set_shared(uniform: String, value: Variant) -> void:
	if _uses_copies:
		_material.set_shader_parameter(uniform, value)
	else:
		for node: Node in _nodes:
			_notice(node, uniform, shared)
			if not _own(node).has(uniform):
				node.set_instance_shader_parameter(uniform, value)
	shared[uniform] = value


func _own(node: Node) -> Dictionary:
	return node.get_meta(OWN, {})


func _keep(node: Node, uniform: String, value: Variant) -> void:
	node.set_meta(OWN, _own(node).merged({uniform: value}, true))


## Makes a value the node's own if the inspector or the game has set it by Godot's own means.
func _notice(node: Node, uniform: String, expected: Dictionary) -> Variant:
	var value: Variant = node.get_instance_shader_parameter(uniform)
	if value != null and not is_same(value, expected.get(uniform)):
		_keep(node, uniform, value)
	return value


func _poll(node: Node) -> void:
	if not _seen.has(node.get_instance_id()):
		_seen[node.get_instance_id()] = _defaults_on(node)
	var seen := _seen[node.get_instance_id()]
	for uniform: String in shared:
		seen[uniform] = _notice(node, uniform, seen)


## What a node says of the uniforms that were never set: nothing, or the defaults of its last shader.
func _defaults_on(node: Node) -> Dictionary:
	var defaults := {}
	for uniform: String in shared:
		if node is CanvasItem:
			defaults[uniform] = RenderingServer.canvas_item_get_instance_shader_parameter_default_value(node.get_canvas_item(), uniform)
		else:
			defaults[uniform] = RenderingServer.instance_geometry_get_shader_parameter_default_value(node.get_instance(), uniform)
	return defaults


## To be called just before a frame is drawn.
func update_copies() -> void:
	if not _uses_copies:
		return
	var changed := {}
	for property: String in _copied:
		if not is_same(_material.get(property), _copied[property]):
			changed[property] = _material.get(property)
	_copied.merge(changed, true)
	for node: Node in _nodes:
		_poll(node)
		if _own(node):
			_update_copy(node, changed)
	if _seen.size() > _nodes.size():
		for id: int in _seen.keys():
			if not is_instance_id_valid(id) or not _nodes.has(instance_from_id(id)):
				_seen.erase(id)
				_copies.erase(id)


func _update_copy(node: Node, changed: Dictionary) -> void:
	var copy: ShaderMaterial = _copies.get(node.get_instance_id())
	if not copy:
		copy = _material.duplicate()
		_copies[node.get_instance_id()] = copy
		draw_with(node, copy.get_rid())
	for property: String in changed:
		copy.set(property, changed[property])
	var own := _own(node)
	for uniform: String in shared:
		var value: Variant = own.get(uniform, shared[uniform])
		if not is_same(value, copy.get_shader_parameter(uniform)):
			copy.set_shader_parameter(uniform, value)


static func _plain_version(shader: Shader) -> Shader:
	# A shader that is made here has no folder from which to include files.
	if not shader.code.contains("\ninstance uniform ") or shader.code.contains("#include"):
		return shader
	if not shader.has_meta(PLAIN_VERSION):
		var plain := Shader.new()
		plain.code = plain_code(shader)
		shader.set_meta(PLAIN_VERSION, plain)
	return shader.get_meta(PLAIN_VERSION)
