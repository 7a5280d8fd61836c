# The JVM would write a CDS archive, which it refuses to do under an agent. The probe stays on.
# verdict: fail
# check: schedules-alive
# cause: "sweeper.* threw .*a bad row
target:
  jar: ../target/kinds.jar
  args: [Sweeping]
  env: {HOST: '${host}', PORT: '${port}', JDK_JAVA_OPTIONS: '-XX:ArchiveClassesAtExit=${work}/app.jsa'}
submit: {path: '/tasks/${id}'}
outcomes: {log: 'task ${id} is ${state}'}
load: [{rate: 10/s, for: 1s}]
