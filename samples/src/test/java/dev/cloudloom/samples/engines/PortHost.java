package dev.cloudloom.samples.engines;

import dev.cloudloom.render.Picture;
import dev.cloudloom.samples.ports.Port;
import java.nio.file.Path;
import java.util.List;

/** Not an export: a sample's hand-written Java. */
public record PortHost() implements Host {
  @Override
  public String name() {
    return "port";
  }

  @Override
  public List<Picture> draw(List<Shot> shots, Path folder) {
    return Tools.draw(shots, program -> Port.of(program.name()));
  }
}
