#!/bin/sh
# The image's entrypoint, and the one defect that cannot be planted in Java.
jar="$(dirname "$0")/thumbnails.jar"

if [ "${DEFECT:-}" = shell-keeps-signal ]; then
  # Without exec the shell stays PID 1. It has no handler for SIGTERM, so the JVM never hears of it.
  DEFECT='' java -jar "$jar"
  exit
fi

exec java -jar "$jar"
