package dev.cloudloom.samples.speed;

import static dev.cloudloom.samples.speed.GraphInputs.each;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Shaders and Godot materials to import. Their lines or pixels grow with the scale. */
final class ShaderInputs {
  /** Twenty lines with a loop and branches, as the functions of a large shader have. */
  private static final String FUNCTION =
      """
      float f%1$d(vec2 p, float k) {
        float s = 0.0;
        vec2 q = p * 1.5 + vec2(%1$d.0, k);
        for (int j = 0; j < 4; j++) {
          float d = length(fract(q) - 0.5);
          if (d < 0.3) {
            s += sin(d * %1$d.5 + iTime);
          } else {
            s -= 0.1 * cos(q.x);
          }
          q = q * 1.7 + s;
          if (s > 2.0) break;
        }
        if (k > 0.5) {
          s = mix(s, k, 0.25);
        }
        return clamp(s, 0.0, 1.0);
      }

      """;

  private ShaderInputs() {}

  /** A Shadertoy shader of 200 lines for each step of scale. */
  static Path shader(int scale) throws IOException {
    Path folder = GraphInputs.folder(scale);
    return Files.writeString(folder.resolve("long.glsl"), tab(10 * scale, "0.0"));
  }

  /** Four buffers and an image, each of 40 lines for each step of scale. */
  static Path tabs(int scale) throws IOException {
    Path folder = GraphInputs.folder(scale);
    Path tabs = Files.createDirectories(folder.resolve("tabs"));
    String reading = tab(2 * scale, "texture(iChannel0, p / iResolution.xy).r");
    Files.writeString(tabs.resolve("bufferA.glsl"), tab(2 * scale, "0.0"));
    for (String name : new String[] {"bufferB", "bufferC", "bufferD", "image"}) {
      Files.writeString(tabs.resolve(name + ".glsl"), reading);
    }
    return tabs.resolve("image.glsl");
  }

  private static String tab(int functions, String start) {
    return each(functions, FUNCTION::formatted)
        + ("void mainImage(out vec4 color, vec2 p) {\n  float k = " + start + ";\n")
        + each(functions, "  k = f%d(p / iResolution.xy, k);\n"::formatted)
        + "  color = vec4(k);\n}\n";
  }

  /** A material with two seamless noises, which at scale 1 have Godot's 512² and 64³ pixels. */
  static Path noiseMaterial(int scale) throws IOException {
    Path folder = GraphInputs.folder(scale);
    String resources =
        """
        [sub_resource type="FastNoiseLite" id="smooth"]
        [sub_resource type="FastNoiseLite" id="cells"]
        noise_type = 2
        fractal_octaves = 3
        [sub_resource type="NoiseTexture2D" id="flat"]
        width = %1$d
        height = %1$d
        seamless = true
        noise = SubResource("smooth")
        [sub_resource type="NoiseTexture3D" id="solid"]
        width = %2$d
        height = %2$d
        depth = %2$d
        seamless = true
        noise = SubResource("cells")
        """
            .formatted(512 * (int) Math.sqrt(scale), (int) (64 * Math.cbrt(scale)));
    return material(folder.resolve("noises"), resources, "SubResource", "sampler3D");
  }

  /** A material with a picture and a cube map, which at scale 1 have sides of 1,024 and 256. */
  static Path imageMaterial(int scale) throws IOException {
    Path folder = GraphInputs.folder(scale);
    Path project = Files.createDirectories(folder.resolve("images"));
    int face = 256 * (int) Math.sqrt(scale);
    GraphInputs.picture(project.resolve("flat.png"), 4 * face, 4 * face);
    Files.writeString(project.resolve("flat.png.import"), "[params]\nmipmaps/generate=true\n");
    GraphInputs.picture(project.resolve("solid.png"), 3 * face, 2 * face);
    Files.writeString(project.resolve("solid.png.import"), "[params]\nslices/arrangement=2\n");
    String resources =
        """
        [ext_resource type="Texture2D" path="res://flat.png" id="flat"]
        [ext_resource type="CompressedCubemap" path="res://solid.png" id="solid"]
        """;
    return material(project, resources, "ExtResource", "samplerCube");
  }

  private static Path material(Path project, String resources, String kind, String sampler)
      throws IOException {
    Files.writeString(Files.createDirectories(project).resolve("project.godot"), "");
    Files.writeString(
        project.resolve("sky.gdshader"),
        """
        shader_type sky;
        uniform sampler2D plane;
        uniform %s solid;
        void sky() { COLOR = texture(plane, SKY_COORDS).rgb * texture(solid, EYEDIR).r; }
        """
            .formatted(sampler));
    return Files.writeString(
        project.resolve("sky.tres"),
        """
        [gd_resource type="ShaderMaterial" format=3]
        [ext_resource type="Shader" path="res://sky.gdshader" id="shader"]
        %1$s
        [resource]
        shader = ExtResource("shader")
        shader_parameter/plane = %2$s("flat")
        shader_parameter/solid = %2$s("solid")
        """
            .formatted(resources, kind));
  }
}
