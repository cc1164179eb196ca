/** For each scene, its sun as of some render. */
const suns = new WeakMap();

const towardsSun = new THREE.Vector3();
const sunTarget = new THREE.Vector3();
const sunlight = new THREE.Vector3();

function findSun({ renderer, world, camera }) {
  const number = renderNumber(renderer);
  let found = suns.get(world);
  if (found?.number !== number) {
    suns.set(world, (found = { number, lights: [] }));
    world.traverseVisible((object) => {
      if (object.isDirectionalLight || object.isSunLight) found.lights.push(object);
    });
  }
  return found.lights.find((light) => light.intensity > 0 && light.layers.test(camera.layers)) ?? found.lights[0];
}

/** Has the graph's sun follow a light, if there is one. Otherwise it keeps the material's own values. */
function updateSun({ sun, uniforms }, drawing) {
  const light = sun === 'auto' ? features.sun && findSun(drawing) : sun;
  towardsSun.copy(ownValue(uniforms.u_sun_direction));
  sunlight.copy(ownValue(uniforms.u_sun_color));
  if (light) {
    towardsSun.setFromMatrixPosition(light.matrixWorld);
    if (light.target) towardsSun.sub(sunTarget.setFromMatrixPosition(light.target.matrixWorld));
    // An intensity of π makes a white surface white, as a sun_color of 1 does.
    sunlight.setFromColor(light.color).multiplyScalar(light.intensity / Math.PI);
  }
  uniforms.u_sun_direction.replacement = towardsSun.normalize();
  uniforms.u_sun_color.replacement = sunlight;
}
