# No task is handed off twice.
# verdict: inconclusive
# check: run-valid
# cause: the hold caught no task
target:
  jar: ../target/kinds.jar
  args: [Discarding, no-lock]
  env: {HOST: '${host}', PORT: '${port}'}
submit: {path: '/tasks/${id}'}
outcomes: {log: 'task ${id} is ${state}'}
load: [{rate: 10/s, for: 1s}]
stop: {when: {held: submit, nth: 2}, grace: 5s}
