package dev.cloudloom.compiler.live;

import dev.cloudloom.compiler.ir.Builder;
import dev.cloudloom.compiler.ir.Builtin;
import dev.cloudloom.compiler.ir.Literal;
import dev.cloudloom.compiler.ir.Op;
import dev.cloudloom.compiler.ir.Type;
import dev.cloudloom.compiler.ir.Value;

/**
 * One camera's view at a lower resolution, drawn whole in every frame. With no history, nothing
 * trails or lags however fast the camera flies. The view fills the top four fifths of the keyframe.
 * Below it, at the left, lie its distances, a quarter as wide and high.
 */
final class ScreenLayout extends KeyframeLayout {
  private static final double VIEW_HEIGHT = 0.8;
  private static final double DISTANCE_SCALE = 0.25;

  /** A camera this near the keyframe's, as a share of {@code travel}, counts as the same one. */
  private static final double SAME_CAMERA = 1e-2;

  private final LivePlan.Cameras cameras;
  private final boolean keepsDistance;

  ScreenLayout(
      Builder ir,
      CacheSite site,
      CacheUniforms uniforms,
      LivePlan.Cameras cameras,
      boolean keepsDistance) {
    super(ir, site, uniforms);
    this.cameras = cameras;
    this.keepsDistance = keepsDistance;
  }

  @Override
  Texel texel(Value index, Value size) {
    Value view = view(size);
    Value below = op(Op.GREATER_EQUAL, ir.element(index, 1), ir.element(view, 1));
    Value centre = op(Op.ADD, index, ir.number(0.5));
    Value uv = op(Op.DIV, centre, view);
    if (keepsDistance) {
      Value small =
          op(
              Op.DIV,
              op(Op.SUB, uv, ir.constant(Literal.of(Type.VEC2, 0, 1))),
              ir.number(DISTANCE_SCALE));
      uv = op(Op.SELECT, below, small, uv);
    }
    CacheUniforms.Frustum frustum = uniforms.frustum();
    Value row =
        op(Op.FMA, ir.uniform(frustum.down()), ir.element(uv, 1), ir.uniform(frustum.corner()));
    Value heading = op(Op.FMA, ir.uniform(frustum.across()), ir.element(uv, 0), row);
    return new Texel(
        ray(heading),
        op(Op.ALL, op(Op.LESS, uv, ir.number(1))),
        keepsDistance ? below : ir.bool(false));
  }

  @Override
  Reading read(Value velocity) {
    CacheUniforms.Shown keyframe = uniforms.newer();
    Value corner = ir.uniform(uniforms.frustum().corner());
    Value across = ir.uniform(uniforms.frustum().across());
    Value down = ir.uniform(uniforms.frustum().down());
    // Cramer's rule, for direction = depth * (corner + across * u + down * v).
    Value direction = ir.input(Builtin.DIRECTION);
    Value normal = op(Op.CROSS, across, down);
    Value depth = op(Op.DOT, direction, normal);
    Value uv =
        op(
            Op.DIV,
            ir.vector(
                op(Op.DOT, direction, op(Op.CROSS, down, corner)),
                op(Op.DOT, direction, op(Op.CROSS, corner, across))),
            depth);

    Value view = view(ir.swizzle(ir.uniform(keyframe.shape()), 0, 1));
    Value distances =
        op(
            Op.ADD,
            inside(uv, op(Op.MUL, view, ir.number(DISTANCE_SCALE))),
            ir.vector(ir.number(0), ir.element(view, 1)));
    Value covers = ir.bool(true);
    if (cameras == LivePlan.Cameras.SHARED) {
      Value apart =
          op(
              Op.LENGTH,
              op(
                  Op.SUB,
                  ir.input(Builtin.CAMERA),
                  ir.swizzle(ir.uniform(keyframe.view()), 0, 1, 2)));
      Value ahead = op(Op.GREATER, op(Op.MUL, depth, op(Op.DOT, corner, normal)), ir.number(0));
      Value onScreen =
          op(Op.ALL, op(Op.LESS, op(Op.ABS, op(Op.SUB, uv, ir.number(0.5))), ir.number(0.51)));
      covers =
          op(
              Op.AND,
              op(Op.LESS, apart, ir.number(SAME_CAMERA * site.travel())),
              op(Op.AND, ahead, onScreen));
    }
    return new Reading(
        sample(keyframe, inside(uv, view)), covers, unpackNearness(sample(keyframe, distances)));
  }

  /** The size of the view in a keyframe of some size. */
  private Value view(Value size) {
    return op(Op.ROUND, op(Op.MUL, size, ir.constant(Literal.of(Type.VEC2, 1, VIEW_HEIGHT))));
  }

  /** A place in a rectangle of texels, from which a filter reads none outside. */
  private Value inside(Value uv, Value size) {
    return op(
        Op.MAX, op(Op.MIN, op(Op.MUL, uv, size), op(Op.SUB, size, ir.number(0.5))), ir.number(0.5));
  }
}
