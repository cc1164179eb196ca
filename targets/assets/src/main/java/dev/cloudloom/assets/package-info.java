/**
 * Image, palette and animation files. Pixels are always the values that a file stores: colour
 * profiles and gamma are ignored, as game engines ignore them.
 */
package dev.cloudloom.assets;
