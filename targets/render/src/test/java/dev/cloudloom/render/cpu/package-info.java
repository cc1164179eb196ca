/** Generated kernels, compiled and run: their numbers, control flow, public face and cache. */
package dev.cloudloom.render.cpu;
