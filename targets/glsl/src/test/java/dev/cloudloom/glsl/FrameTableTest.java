package dev.cloudloom.glsl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudloom.compiler.clock.Clock;
import dev.cloudloom.compiler.clock.ClockReading;
import dev.cloudloom.compiler.ir.ImageFormat;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Texture;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.live.CachePlan;
import dev.cloudloom.compiler.live.CacheUniforms;
import dev.cloudloom.compiler.live.LivePlan;
import dev.cloudloom.compiler.program.Frame;
import dev.cloudloom.compiler.program.PassOptions;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.compiler.program.Scene;
import dev.cloudloom.compiler.program.Settings;
import dev.cloudloom.compiler.reference.Interpreter;
import dev.cloudloom.shader.ShaderPipeline;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A sky's table, drawn by the reference interpreter and stored in half floats. */
class FrameTableTest {
  private static final String SKY =
      """
      graph g : sky {
        param tint: color = #80a0ff
        air = repeat i in 32 carry (light = sun_color * tint.rgb) {
          next light = light * exp(-vec3(0.01, 0.02, 0.04) * (1.2 + sin(i * sun_direction.y + camera.y + time)))
        }
        output color = vec4((air.light - vec3(0, 0.3, 1e-9)) * direction.y + 0.4, 1)
      }
      """;

  private final Clock clock = clock(Fixtures.compile(SKY));
  private final LivePlan plan = ShaderPipeline.addTable(clock).orElseThrow();
  private final CachePlan table = plan.caches().getFirst();
  private final Frame frame =
      Frame.of(clock.program())
          .withSize(6, 4)
          .with(Settings.NONE.with(Scene.SUN_DIRECTION, Literal.of(Type.VEC3, 0, 1, 0)))
          .with(ClockReading.at(clock, clock.program().defaults(), 2.5));

  private static Clock clock(Program graph) {
    return ShaderPipeline.addClock(ShaderPipeline.optimise(graph));
  }

  @Test
  void theDisplayReadsEveryBitFromTheTable() {
    assertThat(table.density()).isEqualTo(3);
    assertThat(display(frame, drawTable())).isEqualTo(exact(frame));
    assertThat(display(frame, halfFloats(new float[12]))).isNotEqualTo(exact(frame));
  }

  @Test
  void anotherCameraOrSunComputesTheValuesItself() {
    for (var builtin : List.of(Scene.CAMERA, Scene.SUN_DIRECTION, Scene.SUN_COLOR)) {
      Frame other = frame.with(Settings.NONE.with(builtin, Literal.of(Type.VEC3, 1, 2, 3)));
      assertThat(display(other, drawTable())).isEqualTo(exact(other));
    }
  }

  @Test
  void cheapWorkGetsNoTableAndUsersCanSkipIt() {
    Program cheap =
        Fixtures.compile("graph g : sky { output color = direction * exp(sun_direction.y) }");
    assertThat(ShaderPipeline.addTable(clock(cheap))).isEmpty();
    Program skipping = Fixtures.compile(SKY).with(new PassOptions(true, List.of("tabulate-sky")));
    assertThat(ShaderPipeline.addTable(clock(skipping))).isEmpty();
  }

  /** The camera and the sun that the table is drawn for. */
  private Settings scene() {
    CacheUniforms.Drawn drawn = table.uniforms().drawn();
    return Settings.NONE
        .with(drawn.size(), Literal.of(Type.VEC4, 3, 1, 0, 0))
        .with(drawn.origin(), frame.settings().literal(Scene.CAMERA))
        .with(drawn.sunDirection(), frame.settings().literal(Scene.SUN_DIRECTION))
        .with(drawn.sunColor(), frame.settings().literal(Scene.SUN_COLOR));
  }

  private Texture drawTable() {
    Frame row = Frame.of(table.pass()).with(frame.settings()).with(scene()).withSize(3, 1);
    return halfFloats(Interpreter.render(table.pass(), row, 1));
  }

  private static Texture halfFloats(float[] rgba) {
    ByteBuffer texels = ByteBuffer.allocate(2 * rgba.length).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < rgba.length; i++) {
      ImageFormat.HALF.put(texels, i, rgba[i]);
    }
    return new Texture(3, 1, 1, ImageFormat.HALF, 4, texels.array());
  }

  private float[] display(Frame shown, Texture image) {
    Settings uniforms = scene().with(table.uniforms().newer().image(), image);
    return Interpreter.render(plan.display(), shown.with(uniforms), 1);
  }

  private float[] exact(Frame shown) {
    return Interpreter.render(clock.program(), shown, 1);
  }
}
