/** A background that fills the view of any perspective camera. */
export function createMesh(material = createMaterial()) {
  const mesh = new Surroundings(new THREE.PlaneGeometry(2, 2), material);
  // Behind all that is transparent, but after all that is opaque, so that hidden pixels are free.
  mesh.renderOrder = material.transparent ? -Number.MAX_VALUE : Number.MAX_VALUE;
  return mesh;
}

function builtinUniforms() {
  return {};
}

function updateBuiltins({ uniforms }) {
  uniforms.u_sun_direction.value.normalize();
}
