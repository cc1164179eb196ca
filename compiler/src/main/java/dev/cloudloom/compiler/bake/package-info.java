/**
 * Draws the passes of a program that run only once, so that a renderer or an export gets their
 * images as ordinary textures.
 */
package dev.cloudloom.compiler.bake;
