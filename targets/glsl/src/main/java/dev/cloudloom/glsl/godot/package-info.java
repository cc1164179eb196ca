/** The Godot host: a {@code .gdshader}, with the materials, scenes and scripts that go with it. */
package dev.cloudloom.glsl.godot;
