/** Tests on input that is made from a seed: random graphs on every engine, and damaged files. */
package dev.cloudloom.samples.random;
