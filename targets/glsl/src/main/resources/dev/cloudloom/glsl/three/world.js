/** A camera that sees what the graph's preview does. */
export function createCamera(aspect = preview.width / preview.height) {
  const camera = new THREE.PerspectiveCamera(preview.fov, aspect, 0.05, 1e6);
  camera.position.set(...preview.camera);
  camera.lookAt(...preview.look_at);
  return camera;
}
