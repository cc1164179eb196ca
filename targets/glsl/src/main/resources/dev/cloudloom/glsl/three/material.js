/** A uniform whose value one mesh may replace while it is drawn. */
class InstanceUniform {
  #own;
  #replacement;

  get value() {
    return this.#replacement ?? this.#own;
  }

  set value(value) {
    this.#own = value;
    this.#replacement = undefined;
  }

  replace(value) {
    this.#replacement = value;
  }
}

/** The uniforms of the global parameters, which all of this module's materials share. */
const globals = new Map();

const instanceNames = Object.keys(parameters).filter((n) => parameters[n].storage === 'instance');
const started = performance.now();

export class GraphMaterial extends THREE.ShaderMaterial {
  /** The clock in seconds, or null for the time since the module was loaded. */
  time = null;

  /** A DepthTexture of the opaque scene, for a surface that reads `scene_distance`. */
  sceneDepth = null;

  constructor(values = {}) {
    super({ ...renderState, vertexShader, fragmentShader, precision: 'highp' });
    this.uniforms = createUniforms();
    this.set(values);
  }

  /**
   * Sets parameters by name. A vector is an array or a three.js vector. A colour is sRGB numbers,
   * '#rrggbb', '#rrggbbaa' or a THREE.Color. Throws, and sets nothing, if a value does not fit.
   */
  set(values) {
    return this.#assign(parameters, values);
  }

  /** Sets entries of `scene`, as `set` does parameters. */
  setScene(values) {
    return this.#assign(scene, values);
  }

  applyPreset(name) {
    return this.set(lookUp(presets, name));
  }

  #assign(table, values) {
    const converted = Object.entries(values).map(([name, value]) => {
      const entry = lookUp(table, name);
      return [entry.uniform, convert(name, entry, value)];
    });
    for (const [uniform, value] of converted) this.uniforms[uniform].value = value;
    return this;
  }

  /** three.js calls this for each mesh. `mesh.userData.parameters` holds its instance values. */
  onBeforeRender(renderer, _scene, camera, geometry, mesh) {
    const uniforms = this.uniforms;
    uniforms.u_time.value = this.time ?? (performance.now() - started) / 1000;
    uniforms.u_projection.value.copy(camera.projectionMatrix);
    renderer.getCurrentViewport(uniforms.u_viewport.value);
    updateBuiltins(this, { renderer, camera, geometry, mesh });
    for (const name of instanceNames) {
      const own = mesh.userData.parameters ?? {};
      const value = Object.hasOwn(own, name) ? convert(name, parameters[name], own[name]) : null;
      uniforms[parameters[name].uniform].replace(value);
    }
    this.uniformsNeedUpdate = true;
  }

  copy(source) {
    for (const name of instanceNames) source.uniforms[parameters[name].uniform].replace(null);
    super.copy(source);
    this.uniforms = createUniforms();
    for (const { uniform } of [...Object.values(parameters), ...Object.values(scene)]) {
      const value = source.uniforms[uniform].value;
      this.uniforms[uniform].value = value.isTexture ? value : (value.clone?.() ?? value);
    }
    this.time = source.time;
    this.sceneDepth = source.sceneDepth;
    return this;
  }
}

/** A material with the graph's defaults, and then these values. */
export function createMaterial(values = {}) {
  return new GraphMaterial(values);
}

function createUniforms() {
  const uniforms = {
    u_time: { value: 0 },
    u_viewport: { value: new THREE.Vector4() },
    u_projection: { value: new THREE.Matrix4() },
    ...builtinUniforms(),
  };
  for (const [name, entry] of [...Object.entries(parameters), ...Object.entries(scene)]) {
    if (!globals.has(entry)) {
      uniforms[entry.uniform] = entry.storage === 'instance' ? new InstanceUniform() : {};
      uniforms[entry.uniform].value = convert(name, entry, entry.value);
      if (entry.storage === 'global') globals.set(entry, uniforms[entry.uniform]);
    } else {
      uniforms[entry.uniform] = globals.get(entry);
    }
  }
  return uniforms;
}

function lookUp(table, name) {
  if (!Object.hasOwn(table, name)) {
    throw new RangeError(`No '${name}' among: ${Object.keys(table).join(', ')}`);
  }
  return table[name];
}

/** A value as its uniform holds it. */
function convert(name, entry, value) {
  const misfit = () => new TypeError(`${name} must be of type ${entry.type}, not ${value}`);
  if (entry.type.startsWith('sampler')) {
    if (!value?.isTexture || !!value.isData3DTexture !== (entry.type === 'sampler3D')) throw misfit();
    return sampleAsStored(value, entry);
  }
  const width = entry.type === 'color' ? 4 : Number(/\d$/.exec(entry.type) ?? 1);
  const parts = entry.type === 'color' ? channels(value) : (value?.toArray?.() ?? [value].flat());
  const fits = { b: (x) => typeof x === 'boolean', i: Number.isInteger, u: Number.isInteger };
  if (parts.length !== width || !parts.every(fits[entry.type[0]] ?? Number.isFinite)) throw misfit();
  const [low, high] = entry.range?.map(Math.fround) ?? [-Infinity, Infinity];
  if (parts.some((x) => Math.fround(x) < low || Math.fround(x) > high)) {
    throw new RangeError(`${name} must be in ${entry.range.join('..')}, not ${parts}`);
  }
  if (width === 1) return parts[0];
  return new [THREE.Vector2, THREE.Vector3, THREE.Vector4][width - 2](...parts);
}

function channels(color) {
  let parts = color?.toArray?.() ?? [color].flat();
  if (color?.isColor) {
    parts = Object.values(color.getRGB({}, THREE.SRGBColorSpace));
  } else if (/^#([\da-f]{2}){3,4}$/i.test(color)) {
    parts = color.match(/\w\w/g).map((byte) => parseInt(byte, 16) / 255);
  }
  return parts.length === 3 ? [...parts, 1] : parts;
}

/** Has a texture give its stored values from the top left, filtered and wrapped as declared. */
function sampleAsStored(texture, { linear, repeat }) {
  const filter = linear ? THREE.LinearFilter : THREE.NearestFilter;
  const wrap = repeat ? THREE.RepeatWrapping : THREE.ClampToEdgeWrapping;
  const wanted = { minFilter: filter, magFilter: filter, wrapS: wrap, wrapT: wrap, wrapR: wrap };
  Object.assign(wanted, { flipY: false, colorSpace: THREE.NoColorSpace });
  if (Object.keys(wanted).some((key) => texture[key] !== wanted[key])) {
    Object.assign(texture, wanted);
    // One that is still loading is uploaded when it arrives.
    if (texture.version > 0) texture.needsUpdate = true;
  }
  return texture;
}

/** A texture from R, RG or RGBA bytes in Base64, top row first. */
function embedded(size, sampling, text) {
  const bytes = Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
  const texture = new (size.length === 3 ? THREE.Data3DTexture : THREE.DataTexture)(bytes, ...size);
  const channels = size.reduce((count, side) => count / side, bytes.length);
  texture.format = { 1: THREE.RedFormat, 2: THREE.RGFormat, 4: THREE.RGBAFormat }[channels];
  texture.needsUpdate = true;
  return sampleAsStored(texture, sampling);
}
