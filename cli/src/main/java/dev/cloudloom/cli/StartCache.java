package dev.cloudloom.cli;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * Makes the JVM's start-up cache when a launcher finds none. It is made where it is used, since it
 * holds machine code for one processor.
 *
 * @param home the installation
 * @param file named after a profile, in a folder for this build
 */
record StartCache(Path home, Path file) {
  /** A build's caches take about 150 MB, and few people switch between more builds than this. */
  private static final int BUILDS_KEPT = 3;

  private static final String LOCK = "cloudloom.lock";

  static void main(String[] arguments) throws InterruptedException {
    try {
      new StartCache(Path.of(arguments[0]), Path.of(arguments[1])).make();
    } catch (IOException _) {
      // Without a folder to write in, commands only start more slowly.
    }
  }

  private void make() throws IOException, InterruptedException {
    Path folder = Files.createDirectories(file.resolveSibling(""));
    try (FileChannel lock = FileChannel.open(folder.resolve(LOCK), CREATE, WRITE);
        var _ = lock.lock()) {
      // Another run may have made it meanwhile.
      if (Files.exists(file)) {
        return;
      }
      String profile = String.valueOf(file.getFileName());
      Path fresh = folder.resolve(profile + ".new");
      // An empty cache records the attempt. The editor fills its own in when it is closed.
      if (profile.equals("editor") || !rehearse(profile, fresh)) {
        Files.write(fresh, new byte[0]);
      }
      Files.move(fresh, file, ATOMIC_MOVE);
      dropOlderBuilds(folder);
    }
  }

  @SuppressWarnings("SystemConsoleNull") // It can be null again since JDK 25.
  private boolean rehearse(String profile, Path output) throws IOException, InterruptedException {
    if (System.console() != null) {
      System.err.println("Preparing a faster start, this once...");
    }
    Path scratch = Files.createDirectories(output.resolveSibling(profile + ".rehearsal"));
    var rehearsal =
        new ProcessBuilder(
            home.resolve("runtime", "bin", "java").toString(),
            "@" + home.resolve("lib", "common.options"),
            "@" + home.resolve("lib", profile + ".options"),
            // With an incubator module, only the older kind of cache keeps lambdas.
            (profile.equals("text") ? "-XX:AOTCacheOutput=" : "-XX:ArchiveClassesAtExit=") + output,
            "-Dcloudloom.build=rehearsal",
            "-cp",
            home.resolve("lib", "cloudloom.jar").toString(),
            Rehearsal.class.getName(),
            profile,
            home.resolve("samples").toString(),
            scratch.toString());
    // With the user's own kernels at hand, it would not rehearse compiling one.
    rehearsal.environment().put("XDG_CACHE_HOME", scratch.toString());
    rehearsal.redirectErrorStream(true).redirectOutput(new File(file + ".log"));
    int status = rehearsal.start().waitFor();
    delete(scratch);
    return status == 0 && Files.exists(output);
  }

  private static void dropOlderBuilds(Path folder) throws IOException {
    try (Stream<Path> builds = Files.list(folder.resolve(".."))) {
      Comparator<Path> age = Comparator.comparingLong(build -> -build.toFile().lastModified());
      for (Path build :
          builds
              .filter(build -> Files.exists(build.resolve(LOCK)))
              .sorted(age)
              .skip(BUILDS_KEPT)
              .toList()) {
        delete(build);
      }
    }
  }

  private static void delete(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path each : files.toList().reversed()) {
        // The JVM makes its cache read-only, which Windows takes literally.
        each.toFile().setWritable(true);
        Files.delete(each);
      }
    }
  }
}
