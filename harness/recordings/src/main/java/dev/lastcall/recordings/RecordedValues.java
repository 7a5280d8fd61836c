package dev.lastcall.recordings;

/** What a pass over a recording found. */
interface RecordedValues {

  /** From its first second to its last. */
  Window whole();

  /** A value for each second of the window. Adds to the notes what is doubtful in that window. */
  double[] perSecond(Window window, Notes notes);
}
