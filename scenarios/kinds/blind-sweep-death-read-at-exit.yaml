# A sweep throws, and its future is read only at shutdown.
# verdict: fail
# check: schedules-alive
# cause: threw .*a bad row
target:
  jar: ../target/kinds.jar
  args: [LateReading]
  env: {HOST: '${host}', PORT: '${port}'}
submit: {path: '/tasks/${id}'}
outcomes: {log: 'task ${id} is ${state}'}
load: [{rate: 10/s, for: 1s}]
stop: {at: 800ms, grace: 10s}
