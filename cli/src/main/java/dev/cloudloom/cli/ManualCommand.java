package dev.cloudloom.cli;

import dev.cloudloom.compiler.Compiler;
import dev.cloudloom.compiler.Overrides;
import dev.cloudloom.compiler.program.Program;
import dev.cloudloom.export.EachFile;
import dev.cloudloom.export.Export;
import dev.cloudloom.export.Graphs;
import dev.cloudloom.export.manual.Gallery;
import dev.cloudloom.export.manual.NodeReference;
import dev.cloudloom.render.Engine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "manual",
    description = "Write an illustrated node reference, or a gallery of the given graphs.")
final class ManualCommand implements Runnable {
  private static final int NODE_PICTURE_SIZE = 96;

  @Parameters(paramLabel = "FILE", arity = "0..*", description = "Graphs for the gallery.")
  List<Path> files = List.of();

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "DIR",
      description = "The folder to write into.")
  Path folder;

  @Override
  public void run() {
    Compiler compiler = Graphs.compiler();
    Export export = new Export(folder);
    if (files.isEmpty()) {
      export.add(folder, NodeReference.files(compiler, NODE_PICTURE_SIZE));
    } else {
      List<Program> programs = new ArrayList<>();
      EachFile.run(files, file -> programs.add(compiler.compile(file, Overrides.NONE)));
      export.add(folder, Gallery.files(programs, Engine.CPU));
    }
    export.write();
  }
}
