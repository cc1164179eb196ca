package dev.cloudloom.export.bake;

import com.google.gson.stream.JsonWriter;
import dev.cloudloom.assets.Reel;
import dev.cloudloom.assets.Sheet;
import dev.cloudloom.export.output.FileContents;
import dev.cloudloom.glsl.godot.GodotEdits;
import java.io.IOException;
import java.io.StringWriter;
import java.util.StringJoiner;

/**
 * Tells engines where a sheet's frames are and how long each shows.
 *
 * @param image the name of the sheet's file, which lies in the same folder
 * @param title the name of the animation
 */
record SheetData(Sheet sheet, String image, String title) {
  /** Aseprite's array form. The metadata goes first, because it holds the mark. */
  String aseprite() throws IOException {
    var text = new StringWriter();
    Reel reel = sheet.reel();
    try (var json = new JsonWriter(text)) {
      json.setIndent(" ");
      json.beginObject().name("meta").beginObject();
      json.name("app").value(FileContents.MARK);
      json.name("version").value("1");
      json.name("image").value(image);
      json.name("format").value("RGBA8888");
      size(json.name("size").beginObject(), sheet.width(), sheet.height());
      json.name("scale").value("1");
      json.name("frameTags").beginArray().beginObject();
      json.name("name").value(title).name("from").value(0).name("to").value(reel.frames() - 1L);
      json.name("direction").value("forward").endObject().endArray();
      json.name("layers").beginArray().endArray().name("slices").beginArray().endArray();
      json.endObject().name("frames").beginArray();
      for (int i = 0; i < reel.frames(); i++) {
        json.beginObject().name("filename").value(Integer.toString(i));
        rectangle(json.name("frame"), sheet.left(i), sheet.top(i));
        json.name("rotated").value(false).name("trimmed").value(false);
        rectangle(json.name("spriteSourceSize"), 0, 0);
        size(json.name("sourceSize").beginObject(), reel.width(), reel.height());
        json.name("duration").value(reel.ticks(i, 1000)).endObject();
      }
      json.endArray().endObject();
    }
    return text.toString();
  }

  /** A {@code SpriteFrames}. Its path to the image is relative, so it works from any folder. */
  String godot() {
    Reel reel = sheet.reel();
    StringBuilder text =
        new StringBuilder(
            """
            [gd_resource type="SpriteFrames" format=3]
            ; %s

            [ext_resource type="Texture2D" path="%s" id="sheet"]
            """
                .formatted(FileContents.MARK, image.replace("\\", "\\\\").replace("\"", "\\\"")));
    StringJoiner frames = new StringJoiner(",\n");
    for (int i = 0; i < reel.frames(); i++) {
      text.append(
          """

          [sub_resource type="AtlasTexture" id="frame_%s"]
          atlas = ExtResource("sheet")
          region = Rect2(%s, %s, %s, %s)
          filter_clip = true
          """
              .formatted(i, sheet.left(i), sheet.top(i), reel.width(), reel.height()));
      frames.add("{\"duration\": 1.0, \"texture\": SubResource(\"frame_" + i + "\")}");
    }
    text.append(
        """

        [resource]
        animations = [{
        "frames": [
        %s
        ],
        "loop": true,
        "name": &"default",
        "speed": %s
        }]
        """
            .formatted(frames, reel.fps()));
    return GodotEdits.stamp(text.toString());
  }

  private void rectangle(JsonWriter json, int left, int top) throws IOException {
    json.beginObject().name("x").value(left).name("y").value(top);
    size(json, sheet.reel().width(), sheet.reel().height());
  }

  /** Ends the object too. */
  private static void size(JsonWriter json, int width, int height) throws IOException {
    json.name("w").value(width).name("h").value(height).endObject();
  }
}
