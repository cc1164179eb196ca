/** The three.js host: a JavaScript module that holds the shader, with its types and a demo page. */
package dev.cloudloom.glsl.three;
