package dev.cloudloom.editor.preview;

import dev.cloudloom.compiler.program.Settings;
import java.util.List;

/**
 * One request for pictures.
 *
 * @param instances for each picture, what it sets otherwise than the subject
 * @param grid the pixels that are wanted in the end
 */
public record PreviewRequest(
    PreviewSubject subject, int channel, List<Settings> instances, SampleGrid grid) {
  public static PreviewRequest of(PreviewSubject subject, int channel, SampleGrid grid) {
    return new PreviewRequest(subject, channel, List.of(Settings.NONE), grid);
  }

  Settings settings(int instance) {
    return subject.settings().with(instances.get(instance));
  }
}
