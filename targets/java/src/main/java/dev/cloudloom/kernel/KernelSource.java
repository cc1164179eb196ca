package dev.cloudloom.kernel;

import dev.cloudloom.compiler.ir.Parameter;
import java.util.Map;

/**
 * A generated class.
 *
 * @param setters the name of each parameter's setter, the scene's included
 */
public record KernelSource(String className, String text, Map<Parameter, String> setters) {}
