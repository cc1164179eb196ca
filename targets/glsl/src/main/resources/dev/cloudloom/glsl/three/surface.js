/** A cube around the camera. It changes size only to stay between the near and the far plane. */
class Volume extends Surroundings {
  /** Before other transparent things, which are usually nearer. */
  renderOrder = -1;

  onBeforeRender(renderer, world, camera, geometry, material) {
    super.onBeforeRender(renderer, world, camera, geometry, material);
    const [x, , , , , y] = camera.projectionMatrix.elements;
    const toNearCorner = camera.near * Math.hypot(1, 1 / x, 1 / y);
    const side = THREE.MathUtils.clamp(preview.mesh_size, 4 * toNearCorner, camera.far);
    this.matrixWorld.makeScale(side, side, side).copyPosition(camera.matrixWorld);
  }
}

/** The preview's mesh: a level square, or a cube that follows the camera. */
export function createMesh(material = createMaterial()) {
  if (preview.mesh === 'volume') return new Volume(new THREE.BoxGeometry(), material);
  const size = preview.mesh_size;
  const plane = new THREE.Mesh(new THREE.PlaneGeometry(size, size).rotateX(-Math.PI / 2), material);
  plane.position.y = preview.mesh_height;
  return plane;
}

function builtinUniforms() {
  return {
    u_screen_uv: { value: false },
    u_has_scene_depth: { value: false },
    u_scene_depth: { value: null },
  };
}

function updateBuiltins(material, drawing) {
  const { uniforms } = material;
  uniforms.u_sun_direction.value.normalize();
  uniforms.u_screen_uv.value = drawing.mesh.isSurroundings === true;
  uniforms.u_scene_depth.value = depthOfScene(material, drawing);
  uniforms.u_has_scene_depth.value = uniforms.u_scene_depth.value !== null;
}
