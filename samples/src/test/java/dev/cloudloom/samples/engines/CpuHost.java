package dev.cloudloom.samples.engines;

import dev.cloudloom.render.Engine;
import dev.cloudloom.render.Picture;
import java.nio.file.Path;
import java.util.List;

/** Cloudloom's own cpu engine. */
record CpuHost() implements Host {
  @Override
  public String name() {
    return "cpu";
  }

  @Override
  public List<Picture> draw(List<Shot> shots, Path folder) {
    return Tools.draw(shots, program -> Engine.CPU.open(program, Tools.THREADS));
  }
}
