package dev.cloudloom.editor.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloudloom.compiler.ir.Fingerprint;
import dev.cloudloom.compiler.ir.Parameter;
import dev.cloudloom.compiler.ir.Setting;
import dev.cloudloom.compiler.ir.Value;
import dev.cloudloom.compiler.program.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * What one channel computes, with no names or places. It stays equal through a compile, unless the
 * edit reaches that channel.
 *
 * @param code a digest of the {@link Fingerprint}, which is as long as the code
 * @param inputs the parameters that it reads, in the order in which the code numbers them
 */
record PictureRecipe(UUID code, List<Parameter> inputs) {
  static PictureRecipe of(List<Value> roots) {
    List<Parameter> inputs = new ArrayList<>();
    String code =
        Fingerprint.of(
            roots,
            input -> {
              inputs.add(input);
              return input.role() + " " + input.sampling();
            });
    return new PictureRecipe(UUID.nameUUIDFromBytes(code.getBytes(UTF_8)), inputs);
  }

  List<Setting> values(Settings settings) {
    return inputs.stream().map(settings::get).toList();
  }
}
