// Runs in the browser. Each check draws a scene as a game would, and gives the pixels that it got.
import * as THREE from 'three';
import {EffectComposer} from 'three/addons/postprocessing/EffectComposer.js';
import {OutputPass} from 'three/addons/postprocessing/OutputPass.js';
import {RenderPass} from 'three/addons/postprocessing/RenderPass.js';
import * as backdrop from './backdrop.js';
import * as ruler from './ruler.js';
import * as shade from './shade.js';
import * as swatch from './swatch.js';
import * as veil from './veil.js';

const SIZE = 15;
const flat = new THREE.OrthographicCamera(-8, 8, 8, -8, -1, 1);
const lens = () => new THREE.PerspectiveCamera(60, 1, 0.5, 1000);
const sceneOf = (...objects) => new THREE.Scene().add(...objects);

function createRenderer(options) {
  const made = new THREE.WebGLRenderer(options);
  made.setSize(SIZE, SIZE);
  return made;
}

const renderer = createRenderer();

function read(from = renderer, x = 7) {
  const [gl, bytes] = [from.getContext(), new Uint8Array(4)];
  gl.readPixels(x, 7, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  return [...bytes];
}

function draw(scene, camera = flat, by = renderer) {
  by.render(scene, camera);
  return read(by);
}

function compose(scene, camera) {
  const composer = new EffectComposer(renderer);
  composer.addPass(new RenderPass(scene, camera));
  composer.addPass(new OutputPass());
  composer.render();
  return read();
}

function wall(distance, options, size = 500) {
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(size, size), new THREE.MeshBasicMaterial(options));
  mesh.position.z = -distance;
  return mesh;
}

export function colours() {
  const scenes = [[sceneOf(swatch.createMesh()), flat], [sceneOf(backdrop.createMesh()), lens()]];
  const veiled = sceneOf(wall(80, {color: '#808080'}), veil.createMesh());
  return {
    tints: scenes.flatMap(view => [draw(...view), compose(...view)]),
    shaded: draw(sceneOf(wall(0.5, {color: '#c0c0c0'}), shade.createMesh())),
    veils: [draw(veiled, lens()), compose(veiled, lens())],
  };
}

export function clock() {
  const material = swatch.createMaterial({show: 1});
  const scene = sceneOf(swatch.createMesh(material));
  const after = seconds => (material.advance(seconds), draw(scene)[0]);
  const steps = [after(1), after(1)];
  material.set({wind: [0.1, 0]});
  steps.push(after(0), after(1));
  material.paused = true;
  steps.push(after(1));
  Object.assign(material, {paused: false, timeScale: 2});
  steps.push(after(1));
  Object.assign(material, {time: 1, timeScale: 1});
  steps.push(after(0));

  material.set({wind: [1, 0]}).time = 7 * 24 * 3600;
  const week = [1, 2, 3, 4].map(() => after(1 / 51));
  material.set({show: 0}).blendTo('dark', 2);
  return {steps, week, blend: [after(0), after(1), after(5)]};
}

export async function ownClock() {
  const material = swatch.createMaterial();
  const scene = sceneOf(swatch.createMesh(material));
  material.time = 5;
  draw(scene);
  const sought = material.time;
  await new Promise(resolve => setTimeout(resolve, 5));
  draw(scene);
  return {sought, later: material.time};
}

export function instances() {
  const material = swatch.createMaterial({show: 4});
  const meshes = [-5, 0, 5].map(x => new THREE.Mesh(new THREE.PlaneGeometry(4, 16), material).translateX(x));
  swatch.setInstance(meshes[0], {level: 1});
  meshes[2].copy(swatch.setInstance(meshes[2].clone(), {level: 0.6}));
  draw(sceneOf(...meshes));
  return [2, 7, 12].map(x => read(renderer, x)[0]);
}

export async function textures() {
  const material = swatch.createMaterial({show: 2});
  material.blending = THREE.NoBlending;
  const scene = sceneOf(swatch.createMesh(material));
  const embedded = draw(scene);
  const loaded = (await material.load({image: 'column.png', volume: 'column.png'}), draw(scene));
  const slice = (material.set({show: 3}), draw(scene));
  const missing = await material.load({image: 'swatch.js'}).catch(error => error.message);

  // A texture that another material uses too, and which is set before it has arrived.
  let shared;
  const arrival = new Promise(resolve => (shared = new THREE.TextureLoader().load('column.png', resolve)));
  shared.colorSpace = THREE.SRGBColorSpace;
  material.set({show: 2, image: shared});
  draw(scene);
  await arrival;
  return {embedded, loaded, slice, missing, shared: draw(scene), kept: [shared.flipY, shared.colorSpace]};
}

/** The ruler is white over black, so a pixel's red is its distance in 255ths of 100. */
export function depth(options) {
  const own = createRenderer(options);
  const camera = lens().translateZ(5000);
  const volume = ruler.createMesh();
  const obstacle = wall(-4960, {color: 'black'});
  const glass = wall(-4990, {transparent: true, opacity: 0});
  const sky = backdrop.createMesh(backdrop.createMaterial({tint: '#00f'}));
  const scene = sceneOf(volume, obstacle, glass, sky);
  const found = {reversed: own.capabilities.reversedDepthBuffer, wall: draw(scene, camera, own)};
  found.picked = new THREE.Raycaster(camera.position).intersectObjects([volume, sky]).length;
  camera.far = 45;
  camera.updateProjectionMatrix();
  found.shortView = draw(scene, camera, own);
  obstacle.visible = false;
  found.sky = draw(scene, camera, own);

  // The veil's faces are 50 away.
  const before = distance => draw(sceneOf(veil.createMesh(), wall(distance, {color: 'red'})), lens(), own);
  found.tested = [before(45), before(55)];
  return found;
}

export function depthUnderAComposer() {
  const scene = sceneOf(ruler.createMesh(), wall(40, {color: 'black'}));
  const composed = compose(scene, lens());
  scene.overrideMaterial = new THREE.MeshBasicMaterial({color: 'red', side: THREE.DoubleSide});
  scene.children[1].visible = false;
  return {composed, overridden: draw(scene, lens())};
}
