package dev.cloudloom.assets;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * How a file's stored rows lie in the upright picture. Cameras store rows as the sensor saw them,
 * and record one of these eight ways in an EXIF tag.
 *
 * @param transposed whether each stored row is a column of the picture
 * @param fromRight whether the first stored pixel is at the picture's right
 * @param fromBottom whether it is at the bottom
 */
record Orientation(boolean transposed, boolean fromRight, boolean fromBottom) {
  static final Orientation UPRIGHT = new Orientation(false, false, false);

  private static final int ORIENTATION_TAG = 0x0112;
  private static final int ENTRY_BYTES = 12;
  private static final int TYPE_LONG = 4;

  /**
   * Reads EXIF data, which has the layout of a TIFF file. Data that is damaged or has no such tag
   * means upright, as it does to image viewers.
   */
  static Orientation ofExif(ByteBuffer exif) {
    try {
      ByteBuffer tiff =
          exif.slice().order(exif.get(0) == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
      int directory = tiff.getInt(4);
      for (int i = 0; i < tiff.getChar(directory); i++) {
        int entry = directory + 2 + i * ENTRY_BYTES;
        if (tiff.getChar(entry) == ORIENTATION_TAG) {
          boolean wide = tiff.getChar(entry + 2) == TYPE_LONG;
          return ofTag(wide ? tiff.getInt(entry + 8) : tiff.getChar(entry + 8));
        }
      }
      return UPRIGHT;
    } catch (IndexOutOfBoundsException _) {
      return UPRIGHT;
    }
  }

  private static Orientation ofTag(int value) {
    return switch (value) {
      case 2 -> new Orientation(false, true, false);
      case 3 -> new Orientation(false, true, true);
      case 4 -> new Orientation(false, false, true);
      case 5 -> new Orientation(true, false, false);
      case 6 -> new Orientation(true, true, false);
      case 7 -> new Orientation(true, true, true);
      case 8 -> new Orientation(true, false, true);
      default -> UPRIGHT;
    };
  }

  /** The picture's width, given the size that is stored. */
  int width(int columns, int rows) {
    return transposed ? rows : columns;
  }

  /** The picture's height, given the size that is stored. */
  int height(int columns, int rows) {
    return transposed ? columns : rows;
  }

  /** Where a stored pixel goes, counted along the picture's rows from its top left. */
  int place(int column, int row, int columns, int rows) {
    int width = width(columns, rows);
    int x = transposed ? row : column;
    int y = transposed ? column : row;
    return (fromBottom ? height(columns, rows) - 1 - y : y) * width
        + (fromRight ? width - 1 - x : x);
  }
}
