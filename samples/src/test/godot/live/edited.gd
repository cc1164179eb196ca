# Looks at two graphs with caches in Godot's editor, edits one as the inspector would, and saves.
@tool
extends Node3D


func _ready() -> void:
	EditorInterface.set_main_screen_editor.call_deferred("3D")
	await get_tree().create_timer(1.0).timeout
	var view := EditorInterface.get_editor_viewport_3d(0)
	$Screen.hide()
	# A frame without the scene, as the editor draws for a thumbnail, must cost a keyframe no tiles.
	$Dome.time = 1.0
	for frame in 16:
		if frame == 2 or frame == 3:
			RenderingServer.viewport_set_active(get_tree().root.get_viewport_rid(), frame == 3)
		RenderingServer.force_draw()
	await save(view, "before")
	$Dome.quality = 0.0
	await save(view, "exact")
	$Dome.quality = 1.0
	$Dome.environment.sky.sky_material.set_shader_parameter("cover", 1.0)
	await save(view, "after")
	$Screen.show()
	await save(view, "volume")
	for clouds: Node in [$Dome, $Screen]:
		print(clouds.name, " draws with ", clouds._driver.material.shader.resource_path)
	var scene := PackedScene.new()
	scene.pack(self)
	ResourceSaver.save(scene, "res://results/saved.tscn")
	get_tree().quit()


func save(view: Viewport, picture: String) -> void:
	for frame in 3:
		await get_tree().process_frame
		view.get_camera_3d().basis = Basis(Vector3.RIGHT, 1.0)
		RenderingServer.force_draw()
	view.get_texture().get_image().save_png("res://results/editor.%s.png" % picture)
