/** For each renderer, how many of its renders were this module's own. */
const ownRenders = new WeakMap();

/** A number that stays the same until the page has the renderer draw something again. */
function renderNumber(renderer) {
  return renderer.info.render.frame - (ownRenders.get(renderer) ?? 0);
}

/**
 * Draws a scene into a target in the middle of another render, which then goes on undisturbed.
 * `prepare` is given a function that changes a property for the duration.
 */
function renderOffscreen(renderer, target, world, camera, viewport, prepare = () => {}) {
  const undo = [];
  const change = (object, key, value) => {
    const old = object[key];
    undo.push(() => (object[key] = old));
    object[key] = value;
  };
  const outer = renderer.getRenderTarget();
  const [face, level] = [renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()];
  if (outer !== null) {
    // Returning to a target resets these to its own, which the renderer may have overridden.
    const gl = renderer.getContext();
    change(outer, 'viewport', viewport);
    change(outer, 'scissor', new THREE.Vector4(...gl.getParameter(gl.SCISSOR_BOX)));
    change(outer, 'scissorTest', gl.isEnabled(gl.SCISSOR_TEST));
  }
  const { render } = renderer;
  try {
    renderer.setRenderTarget(target);
    renderer.state.buffers.depth.setMask(true);
    renderer.clearDepth();
    change(renderer.info, 'autoReset', false);
    change(renderer.shadowMap, 'autoUpdate', false);
    change(renderer.xr, 'enabled', false);
    // Mirrors and water would clear and redraw their own targets.
    for (const method of ['render', 'clear']) change(renderer, method, () => {});
    prepare(change);
    ownRenders.set(renderer, (ownRenders.get(renderer) ?? 0) + 1);
    render.call(renderer, world, camera);
  } finally {
    renderer.setRenderTarget(outer, face, level);
    renderer.state.viewport(viewport);
    while (undo.length > 0) undo.pop()();
  }
}
