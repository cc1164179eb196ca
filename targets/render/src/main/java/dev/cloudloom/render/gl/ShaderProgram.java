package dev.cloudloom.render.gl;

import dev.cloudloom.assets.GlFormat;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Parameter.Sampling;
import dev.cloudloom.compiler.ir.Scalar;
import dev.cloudloom.compiler.ir.Setting;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.grammar.InputException;
import dev.cloudloom.render.gl.Drawing.Stages;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.lwjgl.BufferUtils;
import org.lwjgl.opengl.GL33C;

/** A linked pair of shaders in the current context, with the textures that it has been given. */
final class ShaderProgram {
  private static final Map<Integer, Type> TYPES =
      Map.ofEntries(
          Map.entry(GL33C.GL_FLOAT, Type.FLOAT),
          Map.entry(GL33C.GL_FLOAT_VEC2, Type.VEC2),
          Map.entry(GL33C.GL_FLOAT_VEC3, Type.VEC3),
          Map.entry(GL33C.GL_FLOAT_VEC4, Type.VEC4),
          Map.entry(GL33C.GL_INT, Type.INT),
          Map.entry(GL33C.GL_INT_VEC2, Scalar.INT.times(2)),
          Map.entry(GL33C.GL_INT_VEC3, Scalar.INT.times(3)),
          Map.entry(GL33C.GL_INT_VEC4, Scalar.INT.times(4)),
          Map.entry(GL33C.GL_UNSIGNED_INT, Type.UINT),
          Map.entry(GL33C.GL_UNSIGNED_INT_VEC2, Scalar.UINT.times(2)),
          Map.entry(GL33C.GL_UNSIGNED_INT_VEC3, Scalar.UINT.times(3)),
          Map.entry(GL33C.GL_UNSIGNED_INT_VEC4, Scalar.UINT.times(4)),
          Map.entry(GL33C.GL_BOOL, Type.BOOL),
          Map.entry(GL33C.GL_BOOL_VEC2, Scalar.BOOL.times(2)),
          Map.entry(GL33C.GL_BOOL_VEC3, Scalar.BOOL.times(3)),
          Map.entry(GL33C.GL_BOOL_VEC4, Scalar.BOOL.times(4)),
          Map.entry(GL33C.GL_FLOAT_MAT4, new Type.Matrix(4)),
          Map.entry(GL33C.GL_SAMPLER_2D, new Type.Image(2)),
          Map.entry(GL33C.GL_SAMPLER_3D, new Type.Image(3)));

  /** The type is OpenGL's code for it. */
  private record Uniform(int location, int type) {}

  /** What a sampler reads, and from which texture unit. */
  private record Upload(int unit, Texture texture) {}

  private final String name;
  private final int program = GL33C.glCreateProgram();
  private final Map<String, Uniform> uniforms = new LinkedHashMap<>();
  private final Map<String, Upload> uploads = new HashMap<>();

  /**
   * Compiles, links and uses the program. It expects to stay the only one of its context.
   *
   * @throws InputException with the driver's message, if it refuses the shaders
   */
  ShaderProgram(Stages stages) {
    name = stages.name();
    attach(GL33C.GL_FRAGMENT_SHADER, stages.fragment());
    attach(GL33C.GL_VERTEX_SHADER, stages.vertex());
    GL33C.glLinkProgram(program);
    if (GL33C.glGetProgrami(program, GL33C.GL_LINK_STATUS) == GL33C.GL_FALSE) {
      throw refusal(GL33C.glGetProgramInfoLog(program));
    }
    GL33C.glUseProgram(program);
    IntBuffer size = BufferUtils.createIntBuffer(1);
    IntBuffer type = BufferUtils.createIntBuffer(1);
    for (int i = 0; i < GL33C.glGetProgrami(program, GL33C.GL_ACTIVE_UNIFORMS); i++) {
      String uniform = GL33C.glGetActiveUniform(program, i, size, type);
      uniforms.put(uniform, new Uniform(GL33C.glGetUniformLocation(program, uniform), type.get(0)));
    }
  }

  /** The uniforms that the driver has not optimised away. */
  Set<String> uniforms() {
    return uniforms.keySet();
  }

  /**
   * Sets a uniform, if it is active. Numbers are converted to its type; it takes the first
   * components of a wider vector.
   *
   * @param value a {@link Literal} or a {@link Texture}
   * @throws InputException if the uniform's type cannot hold the value
   */
  void set(String uniformName, Setting value, Sampling sampling) {
    Uniform uniform = uniforms.get(uniformName);
    if (uniform == null) {
      return;
    }
    Type type = TYPES.get(uniform.type());
    if (type instanceof Type.Image image && value instanceof Texture texture) {
      GL33C.glUniform1i(uniform.location(), upload(uniformName, image, texture, sampling));
    } else if (type != null
        && !(type instanceof Type.Image)
        && value instanceof Literal literal
        && literal.type().components() >= type.components()) {
      setNumbers(uniform.location(), type, literal);
    } else {
      throw new InputException(
          name + ": the uniform `" + uniformName + "` has a type that cannot hold " + value);
    }
  }

  private static void setNumbers(int location, Type type, Literal literal) {
    int[] bits = new int[type.components()];
    float[] floats = new float[bits.length];
    for (int i = 0; i < bits.length; i++) {
      bits[i] = type.scalar().bits(literal.number(i));
      floats[i] = (float) literal.number(i);
    }
    switch (type.scalar()) {
      case FLOAT -> {
        switch (floats.length) {
          case 1 -> GL33C.glUniform1fv(location, floats);
          case 2 -> GL33C.glUniform2fv(location, floats);
          case 3 -> GL33C.glUniform3fv(location, floats);
          case 4 -> GL33C.glUniform4fv(location, floats);
          default -> GL33C.glUniformMatrix4fv(location, false, floats);
        }
      }
      case INT, BOOL -> {
        switch (bits.length) {
          case 1 -> GL33C.glUniform1iv(location, bits);
          case 2 -> GL33C.glUniform2iv(location, bits);
          case 3 -> GL33C.glUniform3iv(location, bits);
          default -> GL33C.glUniform4iv(location, bits);
        }
      }
      case UINT -> {
        switch (bits.length) {
          case 1 -> GL33C.glUniform1uiv(location, bits);
          case 2 -> GL33C.glUniform2uiv(location, bits);
          case 3 -> GL33C.glUniform3uiv(location, bits);
          default -> GL33C.glUniform4uiv(location, bits);
        }
      }
    }
  }

  /** Returns the texture unit. Pixels are sent only when they have changed. */
  private int upload(String sampler, Type.Image image, Texture texture, Sampling sampling) {
    Upload last = uploads.get(sampler);
    if (last != null && last.texture().equals(texture)) {
      return last.unit();
    }
    int unit = last == null ? uploads.size() : last.unit();
    int target = image.dimensions() == 3 ? GL33C.GL_TEXTURE_3D : GL33C.GL_TEXTURE_2D;
    GL33C.glActiveTexture(GL33C.GL_TEXTURE0 + unit);
    if (last == null) {
      GL33C.glBindTexture(target, GL33C.glGenTextures());
    }
    int filter = sampling.linear() ? GL33C.GL_LINEAR : GL33C.GL_NEAREST;
    int wrap = sampling.repeat() ? GL33C.GL_REPEAT : GL33C.GL_CLAMP_TO_EDGE;
    int levels = sampling.linear() ? GL33C.GL_LINEAR_MIPMAP_LINEAR : GL33C.GL_NEAREST_MIPMAP_LINEAR;
    GL33C.glTexParameteri(
        target, GL33C.GL_TEXTURE_MIN_FILTER, sampling.mipmaps() ? levels : filter);
    GL33C.glTexParameteri(target, GL33C.GL_TEXTURE_MAG_FILTER, filter);
    GL33C.glTexParameteri(target, GL33C.GL_TEXTURE_WRAP_S, wrap);
    GL33C.glTexParameteri(target, GL33C.GL_TEXTURE_WRAP_T, wrap);
    GL33C.glTexParameteri(target, GL33C.GL_TEXTURE_WRAP_R, wrap);
    GL33C.glPixelStorei(GL33C.GL_UNPACK_ALIGNMENT, 1);
    send(target, 0, texture);
    // Not glGenerateMipmap: Mesa's rounds down, level after level.
    for (int level = 1; sampling.mipmaps() && level < texture.levelCount(); level++) {
      send(target, level, texture.level(level));
    }
    if (GL33C.glGetError() != GL33C.GL_NO_ERROR) {
      throw new InputException(
          name + ": this OpenGL cannot hold `" + sampler + "`, a " + texture + "; make it smaller");
    }
    uploads.put(sampler, new Upload(unit, texture));
    return unit;
  }

  private static void send(int target, int level, Texture texture) {
    GlFormat gl = GlFormat.of(texture);
    byte[] bytes = texture.bytes(0, texture.depth());
    ByteBuffer pixels = BufferUtils.createByteBuffer(bytes.length).put(bytes).flip();
    int width = texture.width();
    int height = texture.height();
    if (target == GL33C.GL_TEXTURE_3D) {
      int depth = texture.depth();
      GL33C.glTexImage3D(
          target, level, gl.internal(), width, height, depth, 0, gl.layout(), gl.type(), pixels);
    } else {
      GL33C.glTexImage2D(
          target, level, gl.internal(), width, height, 0, gl.layout(), gl.type(), pixels);
    }
  }

  private void attach(int stage, String source) {
    int shader = GL33C.glCreateShader(stage);
    GL33C.glShaderSource(shader, source);
    GL33C.glCompileShader(shader);
    if (GL33C.glGetShaderi(shader, GL33C.GL_COMPILE_STATUS) == GL33C.GL_FALSE) {
      throw refusal(GL33C.glGetShaderInfoLog(shader));
    }
    GL33C.glAttachShader(program, shader);
  }

  private InputException refusal(String log) {
    return new InputException(name + ": OpenGL refuses the shader:\n" + log.strip());
  }
}
