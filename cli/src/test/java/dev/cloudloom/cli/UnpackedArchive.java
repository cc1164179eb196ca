package dev.cloudloom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * This system's archive as a user without Java has it: outside the checkout, in a path with spaces.
 *
 * @param user that user's home folder
 */
record UnpackedArchive(Path user) {
  /** All that the launchers need on the PATH. */
  private static final List<String> PROGRAMS =
      List.of("cat", "date", "mkdir", "readlink", "realpath", "sed", "update-mime-database");

  void unpack() throws Exception {
    String home = Files.createDirectories(home()).toString();
    try (DirectoryStream<Path> built =
        Files.newDirectoryStream(Path.of("../target"), "cloudloom-*-" + system() + ".tar.gz")) {
      String file = built.iterator().next().toString();
      finish(new ProcessBuilder("tar", "-xzf", file, "--strip-components=1", "-C", home));
    }
    Path path = Files.createDirectories(user.resolve("path"));
    Files.createSymbolicLink(path.resolve("cloudloom"), home().resolve("bin/cloudloom"));
    for (String name : PROGRAMS) {
      String program = finish(new ProcessBuilder("sh", "-c", "command -v " + name)).strip();
      Files.copy(Path.of(program), path.resolve(name));
    }
  }

  private static String system() {
    return System.getProperty("os.arch").equals("aarch64") ? "linux-arm64" : "linux-x64";
  }

  /** The folder that holds {@code bin}. */
  Path home() {
    return user.resolve("my tools");
  }

  /** A program, with no more in its environment than this user has. */
  ProcessBuilder program(Path file, String... arguments) {
    var process = new ProcessBuilder(file.toString());
    process.command().addAll(List.of(arguments));
    process.environment().clear();
    process
        .environment()
        .putAll(
            Map.of(
                "HOME", user.toString(),
                "PATH", user.resolve("path").toString(),
                "XDG_CACHE_HOME", user.resolve("my cache").toString(),
                "XDG_STATE_HOME", user.resolve("my state").toString()));
    return process.directory(user.toFile());
  }

  /** The command, through a link to it on the PATH. */
  ProcessBuilder cloudloom(String... arguments) {
    return program(user.resolve("path/cloudloom"), arguments);
  }

  /** Runs the command on a JVM that refuses to start unless it can use its start-up cache. */
  String run(String... arguments) throws Exception {
    ProcessBuilder process = cloudloom(arguments);
    String strict = arguments[0].matches("render|fit|edit") ? "-Xshare:on" : "-XX:AOTMode=on";
    process.environment().put("CLOUDLOOM_JAVA_OPTS", strict);
    return finish(process);
  }

  /** A file among the start-up caches, whose folder the first command has made. */
  Path cache(String name) throws IOException {
    try (Stream<Path> builds = Files.list(user.resolve("my cache/cloudloom/start"))) {
      return builds.findFirst().orElseThrow().resolve(name);
    }
  }

  /** Runs a program that must succeed, and returns what it printed. */
  static String finish(ProcessBuilder builder) throws Exception {
    Process process = builder.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
