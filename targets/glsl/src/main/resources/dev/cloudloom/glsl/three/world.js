/** A camera that sees what the graph's preview does. */
export function createCamera(aspect = preview.width / preview.height) {
  const camera = new THREE.PerspectiveCamera(preview.fov, aspect, 0.1, 1e6);
  camera.position.set(...preview.camera);
  camera.lookAt(...preview.look_at);
  return camera;
}

/** A mesh that is in view wherever the camera goes, and is no obstacle to picking or to passes. */
class Surroundings extends THREE.Mesh {
  isSurroundings = true;
  frustumCulled = false;

  raycast() {}

  onBeforeRender(_renderer, _scene, _camera, geometry, material) {
    // With `scene.overrideMaterial`, as in SSAO, it would be a wall before the camera.
    geometry.drawRange.count = material === this.material ? Infinity : 0;
  }
}
