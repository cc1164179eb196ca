package dev.cloudloom.editor.code;

/** The one replacement that turns a text into another, and leaves alone as much as it can. */
record TextDiff(int start, int end, String text) {
  static TextDiff between(String before, String after) {
    int shorter = Math.min(before.length(), after.length());
    int head = 0;
    while (head < shorter && before.charAt(head) == after.charAt(head)) {
      head++;
    }
    int tail = 0;
    while (head + tail < shorter
        && before.charAt(before.length() - 1 - tail) == after.charAt(after.length() - 1 - tail)) {
      tail++;
    }
    return new TextDiff(head, before.length() - tail, after.substring(head, after.length() - tail));
  }
}
