const motionUniforms = [${uniforms}];

/**
 * How far each thing in the picture has moved. The shader gets these distances instead of the time,
 * so a new speed changes only what is to come, and a float's few digits last for years.
 */
function createMotion(moved = new Float64Array(${count}), ticks = new Float64Array(${count})) {
  const parts = new Float32Array(4 * motionUniforms.length);

  function move(index, rate, tick) {
${move}
  }

  function advance(time, uniforms) {
${advance}
    motionUniforms.forEach((name, i) => uniforms[name].value.fromArray(parts, 4 * i));
  }

  return { advance, clone: () => createMotion(moved.slice(), ticks.slice()) };
}
