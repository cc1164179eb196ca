
func _shown() -> Material:
	return environment.sky.sky_material if environment and environment.sky else null


func _show(shared: ShaderMaterial) -> void:
	if environment and environment.sky:
		environment.sky.sky_material = shared
		# A Sky outlives its scene in Godot's cache, and the next scene must start from its own material.
		shared.set_meta(Driver.STARTS_FROM, {shared.get_instance_id(): _driver.source})


## Only Mobile's shader needs to know these.
func _follow_scene(what: int) -> void:
	if what == NOTIFICATION_READY or what == NOTIFICATION_PROCESS:
		if environment and RenderingServer.get_current_rendering_method() == "mobile":
			_attached().send("cloudloom_hdr_2d", get_viewport().use_hdr_2d)
			_attached().send("cloudloom_energy", maxf(environment.background_energy_multiplier, 0.001))

