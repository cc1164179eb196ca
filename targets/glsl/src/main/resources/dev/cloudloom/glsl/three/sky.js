/** A background that fills the view of any perspective camera. */
export function createMesh(material = createMaterial()) {
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material);
  mesh.frustumCulled = false;
  mesh.renderOrder = Number.MIN_SAFE_INTEGER;
  return mesh;
}

function builtinUniforms() {
  return {};
}

function updateBuiltins({ uniforms }) {
  uniforms.u_sun_direction.value.normalize();
}
