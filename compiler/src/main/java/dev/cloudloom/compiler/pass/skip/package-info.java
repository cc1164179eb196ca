/** Passes that put costly work behind a test, where its result would not matter. */
package dev.cloudloom.compiler.pass.skip;
