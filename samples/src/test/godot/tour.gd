# Saves the pixel sky by day, at sunset and by night. Run it with --fixed-fps 1.
extends SceneTree


func _initialize() -> void:
	root.add_child(load("res://sky.tscn").instantiate())
	for second in 28:
		await RenderingServer.frame_post_draw
		if second % 12 == 3:
			root.get_texture().get_image().save_png("res://results/%d.png" % second)
	quit()
