class Sky extends Surroundings {
  fitsAmongOpaque() {
    return true;
  }

  /**
   * After the opaque objects, so that the pixels which they hide are free. But one that leaves no
   * depth would be painted over: then the sky comes first, as `scene.background` does.
   */
  orderAmongOpaque(blends) {
    const first = this.sceneHas((object) => !object.isSurroundings && [object.material ?? []].flat().some(leavesNoDepth));
    if (first) return blends ? ORDER.firstBlended : ORDER.first;
    return blends ? ORDER.blendedSky : ORDER.sky;
  }
}

/** A dome that is seen from inside is a backdrop itself, and belongs behind the clouds. */
function leavesNoDepth(material) {
  const opaque = material.visible && material.colorWrite && !material.transparent;
  return opaque && !(material.depthWrite && material.depthTest) && material.side !== THREE.BackSide;
}

/** A background that fills the view of any camera. */
export function createMesh(material = createMaterial()) {
  return new Sky(new THREE.PlaneGeometry(2, 2), material).chooseOrder();
}

function builtinUniforms() {
  return {};
}

function updateBuiltins(material, drawing) {
  // It only refuses what three.js cannot do.
  isReversed(drawing.renderer);
  updateSun(material, drawing);
}
