/** Draws the depth of a scene's opaque objects, in the middle of drawing that scene. */
class DepthPass {
  #target = new THREE.WebGLRenderTarget(1, 1, {
    depthTexture: new THREE.DepthTexture(1, 1, THREE.FloatType),
  });
  #last = {};

  /** A texture that covers the viewport. Meshes that share a material share one in each frame. */
  draw(renderer, world, camera, viewport) {
    const last = this.#last;
    const frame = renderer.info.render.frame;
    if (last.renderer !== renderer || last.camera !== camera || last.frame !== frame) {
      this.#target.setSize(Math.max(viewport.z, 1), Math.max(viewport.w, 1));
      this.#render(renderer, world, camera, viewport);
      this.#last = { renderer, camera, frame: renderer.info.render.frame };
    }
    return this.#target.depthTexture;
  }

  #render(renderer, world, camera, viewport) {
    const undo = [];
    const change = (object, key, value) => {
      const old = object[key];
      undo.push(() => (object[key] = old));
      object[key] = value;
    };
    // Objects keep their own materials, which may move vertices or cut holes.
    world.traverseVisible((object) => {
      for (const material of [object.material ?? []].flat()) {
        const readsDepth = material.fragmentShader?.includes('u_scene_depth');
        const hidden = material.transparent || !material.depthWrite || readsDepth;
        change(material, hidden ? 'visible' : 'colorWrite', false);
      }
    });
    change(world, 'matrixWorldAutoUpdate', false);
    change(world, 'background', null);
    change(renderer, 'autoClear', false);
    change(renderer.info, 'autoReset', false);
    change(renderer.shadowMap, 'autoUpdate', false);
    change(renderer.xr, 'enabled', false);

    const face = renderer.getActiveCubeFace();
    const level = renderer.getActiveMipmapLevel();
    const target = renderer.getRenderTarget();
    try {
      renderer.setRenderTarget(this.#target);
      renderer.state.buffers.depth.setMask(true);
      renderer.clearDepth();
      renderer.render(world, camera);
    } finally {
      while (undo.length > 0) undo.pop()();
      renderer.setRenderTarget(target, face, level);
      renderer.state.viewport(viewport);
    }
  }

  dispose() {
    this.#target.dispose();
    this.#last = {};
  }
}

const depthPasses = new WeakMap();

function depthOfScene(material, { renderer, world, camera }) {
  if (material.sceneDepth !== 'auto') return material.sceneDepth;
  if (!depthPasses.has(material)) {
    const pass = new DepthPass();
    depthPasses.set(material, pass);
    material.addEventListener('dispose', () => pass.dispose());
  }
  return depthPasses.get(material).draw(renderer, world, camera, material.uniforms.u_viewport.value);
}
