package dev.lastcall.recordings;

/** What a pass over a recording found. Times are whole seconds on the recording's clock. */
interface RecordedValues {

  long first();

  /** The second after the last one. */
  long end();

  /** A value for each second of the window. Adds to the notes what is doubtful in that window. */
  double[] perSecond(Window window, Notes notes);
}
