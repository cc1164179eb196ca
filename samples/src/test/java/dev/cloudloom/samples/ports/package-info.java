/**
 * Samples written by hand in scalar Java, for the plain kernels to be measured against. Each
 * follows the sample's baseline shader, but works out once a frame whatever no pixel changes.
 */
package dev.cloudloom.samples.ports;
