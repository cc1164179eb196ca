/**
 * Finds tiles of one colour, such as the empty sky around a cloud, by interval arithmetic that the
 * kernel runs once a tile. {@link dev.cloudloom.kernel.flat.DetectFlatTiles} is the way in.
 */
package dev.cloudloom.kernel.flat;
