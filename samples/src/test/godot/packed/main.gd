# Saves a picture at the start, one after a blend, and one after the scene is reloaded.
extends Node


func _ready() -> void:
	for clouds: Node in [$Weather, $Shade, $Glow]:
		clouds.paused = true
		clouds.time = 2.0
	if get_tree().has_meta("reloaded"):
		await save("reloaded")
		get_tree().quit()
		return
	await save("start")
	$Weather.blend_to("storm")
	$Shade.blend_to("storm")
	await save("storm")
	get_tree().set_meta("reloaded", true)
	get_tree().reload_current_scene()


func save(picture: String) -> void:
	for frame in 2:
		await RenderingServer.frame_post_draw
	get_viewport().get_texture().get_image().save_png("results/%s.png" % picture)
