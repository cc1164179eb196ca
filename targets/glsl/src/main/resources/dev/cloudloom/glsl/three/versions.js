/** Older releases lack what the stages include, and r166 and r167 never tell a material that it is drawn. */
const OLDEST_THREE = 170;

const revision = parseInt(THREE.REVISION);
if (revision < OLDEST_THREE) {
  throw new Error(`This Cloudloom export needs three.js r${OLDEST_THREE} or later, not r${revision}`);
}

function isReversed(renderer) {
  // Until r179 the renderer reversed a private copy of the projection, and spelt the option this way.
  if (renderer.capabilities.reverseDepthBuffer) {
    throw new Error(`With a reversed depth buffer, this Cloudloom export needs three.js r179 or later, not r${revision}`);
  }
  return renderer.capabilities.reversedDepthBuffer === true;
}
