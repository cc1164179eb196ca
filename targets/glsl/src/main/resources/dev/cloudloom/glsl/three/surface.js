/** The preview's mesh: a level square, or a cube that stays around the camera. */
export function createMesh(material = createMaterial()) {
  const size = preview.mesh_size;
  if (preview.mesh === 'plane') {
    const plane = new THREE.Mesh(new THREE.PlaneGeometry(size, size).rotateX(-Math.PI / 2), material);
    plane.position.y = preview.mesh_height;
    return plane;
  }
  const cube = new THREE.Mesh(new THREE.BoxGeometry(size, size, size), material);
  cube.frustumCulled = false;
  cube.userData.surroundsCamera = true;
  cube.onBeforeRender = (_renderer, _scene, camera) => cube.matrixWorld.identity().copyPosition(camera.matrixWorld);
  return cube;
}

function builtinUniforms() {
  return {
    u_screen_uv: { value: false },
    u_has_scene_depth: { value: false },
    u_scene_depth: { value: null },
  };
}

function updateBuiltins({ uniforms, sceneDepth }, { mesh }) {
  uniforms.u_sun_direction.value.normalize();
  uniforms.u_screen_uv.value = mesh.userData.surroundsCamera === true;
  uniforms.u_has_scene_depth.value = sceneDepth !== null;
  uniforms.u_scene_depth.value = sceneDepth;
}
