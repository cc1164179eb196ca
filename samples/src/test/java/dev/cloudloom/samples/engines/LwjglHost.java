package dev.cloudloom.samples.engines;

import dev.cloudloom.compiler.live.LivePlan;
import dev.cloudloom.glsl.lwjgl.LwjglTarget;
import dev.cloudloom.render.Picture;
import dev.cloudloom.render.gl.GlContext;
import dev.cloudloom.render.gl.Offscreen;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The class that the LWJGL export generates, compiled for Java 17. */
record LwjglHost() implements Host {
  @Override
  public String name() {
    return "lwjgl";
  }

  @Override
  public Optional<String> missing() {
    return Tools.missingOpenGl();
  }

  @Override
  public List<Picture> draw(List<Shot> shots, Path folder) throws Exception {
    List<String> options = List.of("--release", "17", "-cp", System.getProperty("java.class.path"));
    List<Picture> pictures = new ArrayList<>();
    try (var classes =
            new ExportedClasses(Tools.export(shots, folder, LwjglTarget::files), options);
        GlContext _ = GlContext.open(Tools.THREADS)) {
      Offscreen target = new Offscreen(1);
      for (Shot shot : shots) {
        try (AutoCloseable shader = classes.create(shot)) {
          ExportedClasses.call(shader, "setApplyRenderState", false);
          if (LivePlan.of(shot.program(), LivePlan.Cameras.SEPARATE).isPresent()) {
            // The exact picture is compared here, and the live one in LwjglLiveTest.
            ExportedClasses.call(shader, "setQuality", 0f);
          }
          target.begin(shot.width(), shot.height());
          ExportedClasses.call(shader, "draw", shot.width(), shot.height(), (double) Shot.TIME);
          Picture picture = new Picture(shot.width(), shot.height());
          target.read(0, picture.argb());
          pictures.add(picture);
        }
      }
    }
    return pictures;
  }
}
