/**
 * Writes generated files without losing anyone's work.
 *
 * <p>There is one rule: Cloudloom replaces only its own unchanged output, line ends aside, from the
 * same source. A folder's {@code Manifest} says what was written there, {@code UpdatePlan} applies
 * the rule to each file, and {@code OutputFolder} carries the plan out through {@code StagedFiles}.
 */
package dev.cloudloom.export.output;
