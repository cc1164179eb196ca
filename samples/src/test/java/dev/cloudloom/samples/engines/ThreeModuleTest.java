package dev.cloudloom.samples.engines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.glsl.ThreeTarget;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a page does with the three.js module apart from drawing, run in Node. */
class ThreeModuleTest {
  private static final Path THREE = Path.of("src/test/three").toAbsolutePath();

  @Test
  void materialsAreSetSharedAndCloned(@TempDir Path folder) throws Exception {
    Path modules = THREE.resolve("node_modules");
    assumeTrue(Files.isDirectory(modules) || Boolean.parseBoolean(System.getenv("CI")));
    Program program = Graphs.compiler().compile(THREE.resolve("material.cloud"), Overrides.NONE);
    String library = "from '" + modules.resolve("three/build/three.module.js").toUri() + "'";
    String module = new String(ThreeTarget.files(program).firstEntry().getValue(), UTF_8);
    String test = Files.readString(THREE.resolve("material.test.mjs"));
    Files.writeString(folder.resolve("material.mjs"), module.replace("from 'three'", library));
    Files.writeString(folder.resolve("test.mjs"), test.replace("from 'three'", library));
    assertThat(Tools.run(folder, List.of("node", "test.mjs"))).contains("all checked");
  }
}
