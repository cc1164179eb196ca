package dev.cloudloom.editor.preview;

import dev.cloudloom.compiler.program.Settings;
import java.util.List;

/**
 * What the preview is to draw.
 *
 * @param instances one picture is drawn for each, with these settings over the subject's
 * @param grid the pixels that are wanted at full resolution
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
