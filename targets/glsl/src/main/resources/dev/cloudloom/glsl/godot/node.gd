## Keeps the material's clock, and changes its parameters smoothly. Nodes that have one material
## share its clock and its parameters; make a node's material unique to part them.
extends ${base}

const Driver := preload("${driver}")
const PLAIN := preload("${plain}")
const CLOCKED := preload("${shader}")
const DEFAULTS := preload("${defaults}")
const PRESETS := {
	${presets}
}
const PARAMETERS := {
	${parameters}
}

static var _drivers: Dictionary[int, WeakRef] = {}

## Stops the clock. Blends go on.
@export var paused := false:
	get:
		return _driver.paused if _driver else paused
	set(value):
		paused = value
		if _driver:
			_driver.paused = value

## How fast the clock runs. Below 0 it runs back.
@export var time_scale := 1.0:
	get:
		return _driver.time_scale if _driver else time_scale
	set(value):
		time_scale = value
		if _driver:
			_driver.time_scale = value

## The clock, in seconds. Setting it shows that moment as if the wind had always been as it is now.
var time: float:
	get:
		return _attached().time
	set(value):
		_attached().seek(value)

var _driver: Driver


func _notification(what: int) -> void:
	# Not _ready and _process, which a script that extends this one would replace.
	if what == NOTIFICATION_READY:
		_attached()
		set_process(true)
	elif what == NOTIFICATION_PROCESS:
		_attached().process(get_process_delta_time())
	elif what == NOTIFICATION_PREDELETE and _driver:
		_driver.nodes.erase(self)${notified}


## Moves the clock on, even while it is paused, for a game that counts time itself.
func advance(seconds: float) -> void:
	_attached().advance(seconds)


func get_parameter(parameter: String) -> Variant:
	return _attached().get_parameter(parameter, self)


## Sets one of the graph's parameters. An instance parameter is set for this node alone.
func set_parameter(parameter: String, value: Variant) -> void:
	_attached().set_parameter(parameter, value, self)


## Eases every parameter to a preset, given by name or as a material. "default" is the graph's own values.
func blend_to(preset: Variant, seconds := 0.0) -> void:
	if preset is ShaderMaterial or PRESETS.has(preset):
		_attached().blend_to(preset if preset is ShaderMaterial else PRESETS[preset], seconds)
	else:
		push_error("There is no preset %s, only %s" % [preset, ", ".join(PRESETS.keys())])


## The driver of the node's material, which may have been assigned since the last call.
func _attached() -> Driver:
	var source := ${material} as ShaderMaterial
	if _driver and source == _driver.material:
		return _driver
	source = source if source else DEFAULTS
	var was_paused := paused
	var was_scale := time_scale
	var own: Dictionary = _driver.nodes[self] if _driver else Driver.ticked_on(self)
	if _driver:
		_driver.nodes.erase(self)
	var known: WeakRef = _drivers.get(source.get_instance_id())
	_driver = known.get_ref() if known else null
	if not _driver:
		for id: int in _drivers.keys():
			if not _drivers[id].get_ref():
				_drivers.erase(id)
		# A shader that someone has changed stays theirs.
		var shader := source.shader if source.shader and source.shader.code != PLAIN.code else CLOCKED
		_driver = Motions.new(source, DEFAULTS, shader, PARAMETERS, [${uniforms}])
		_drivers[source.get_instance_id()] = weakref(_driver)
		_drivers[_driver.material.get_instance_id()] = weakref(_driver)
	if was_paused:
		_driver.paused = true
	if was_scale != 1.0:
		_driver.time_scale = was_scale
	_driver.add(self, own)
	${material} = _driver.material
	return _driver

${extras}
class Motions extends Driver:
	func _move_all() -> void:
		${advance}
