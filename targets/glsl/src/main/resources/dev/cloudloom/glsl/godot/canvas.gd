
func _shown() -> Material:
	return material


func _show(shared: ShaderMaterial) -> void:
	material = shared


## A canvas shader finds out all that it needs for itself.
func _follow_scene(_what: int) -> void:
	pass

