/** The benchmark suite, which {@code scripts/bench} runs. Nothing here is a test. */
package dev.cloudloom.samples.speed;
