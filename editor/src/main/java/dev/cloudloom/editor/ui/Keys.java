package dev.cloudloom.editor.ui;

import javafx.scene.input.KeyEvent;

/** Tells shortcuts from typing. */
public final class Keys {
  private Keys() {}

  /**
   * Whether a key is pressed with Ctrl, or with Cmd on macOS. Windows reports AltGr as Ctrl and Alt
   * together, and that types a character: AltGr+Z is {@code ż} on a Polish keyboard.
   */
  public static boolean isShortcut(KeyEvent key) {
    return key.isShortcutDown() && !key.isAltDown();
  }

  /** Whether a key is pressed alone, or only with Shift. */
  public static boolean isPlain(KeyEvent key) {
    return !key.isControlDown()
        && !key.isMetaDown()
        && !key.isAltDown()
        && !key.getCode().isModifierKey();
  }
}
