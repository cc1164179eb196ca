// Runs beside the export of material.cloud.
import assert from 'node:assert/strict';
import * as THREE from 'three';
import {createMaterial, createMesh} from './material.mjs';

const material = createMaterial({tint: '#ff000080'});
const value = (name, owner = material) => owner.uniforms[name].value;
assert.ok(material.isShaderMaterial);
assert.deepEqual(value('tint').toArray(), [1, 0, 0, 128 / 255]);
assert.ok(Math.abs(value('tint', material.set({tint: new THREE.Color('#808080')})).x - 128 / 255) < 1e-4);
assert.equal(value('count', material.applyPreset('many')), 4);
assert.deepEqual(value('tint').toArray(), [1, 1, 1, 1]);

assert.throws(() => material.set({seed: 7, count: 5}), /count must be in 1..4, not 5/);
assert.equal(value('seed'), 1);
assert.throws(() => material.set({count: 1.5}), /count must be of type int/);
assert.throws(() => material.set({wind: [1]}), /wind must be of type vec2/);
assert.throws(() => material.set({colors: 'a.png'}), /colors must be of type sampler2D/);
assert.throws(() => material.set({cuont: 1}), /No 'cuont' among: count, tint/);
assert.throws(() => material.applyPreset('toString'), /among: many/);

const texture = new THREE.Texture();
assert.equal(value('colors', material.set({colors: texture})), texture);
assert.equal(texture.flipY, false);

material.time = 3;
const clone = material.clone();
assert.deepEqual([value('count', clone), value('colors', clone), clone.time], [4, texture, 3]);
clone.set({count: 1, wind: new THREE.Vector2(0, 2)});
assert.equal(value('count'), 4);
assert.deepEqual(value('wind').toArray(), [0, 2]);
assert.deepEqual(value('wind', createMaterial()).toArray(), [0, 2]);

const camera = new THREE.OrthographicCamera(-512, 512, 288, -288);
let target = null;
const renderer = {
  getCurrentViewport: viewport => viewport.set(0, 0, 512, 288),
  getRenderTarget: () => target,
  outputColorSpace: THREE.SRGBColorSpace,
};
const draw = mesh => material.onBeforeRender(renderer, null, camera, mesh.geometry, mesh);
const [own, plain] = [createMesh(material), createMesh(material)];
own.userData.parameters = {seed: 9};
draw(own);
assert.deepEqual([value('seed'), value('u_time'), value('u_linear_output')], [9, 3, false]);
assert.deepEqual(value('u_resolution').round().toArray(), [256, 144]);
target = new THREE.WebGLRenderTarget();
draw(plain);
assert.deepEqual([value('seed'), value('u_linear_output')], [1, true]);
console.log('all checked');
