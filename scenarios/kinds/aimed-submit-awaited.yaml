# Its shutdown waits for open requests, and so for the held one.
# verdict: pass
# check: exit-in-grace
# cause: besides a hold of
target:
  jar: ../target/kinds.jar
  args: [Discarding]
  env: {HOST: '${host}', PORT: '${port}'}
submit: {path: '/tasks/${id}'}
outcomes: {log: 'task ${id} is ${state}'}
load: [{rate: 10/s, for: 1s}]
stop: {when: {held: submit}, grace: 5s}
