/** The samples, the language and the library, each drawn in every real engine. */
package dev.cloudloom.samples;
