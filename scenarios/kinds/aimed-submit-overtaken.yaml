# shutdown() can fall between its test for the stop and execute(), which are microseconds apart.
# verdict: fail
# check: no-lost-tasks
# cause: 1 of .*DiscardPolicy.*just before task \S+ was handed to pool "work-"
target:
  jar: ../target/kinds.jar
  args: [Discarding, no-lock]
  env: {HOST: '${host}', PORT: '${port}'}
submit: {path: '/tasks/${id}'}
outcomes: {log: 'task ${id} is ${state}'}
load: [{rate: 10/s, for: 1s}]
stop: {when: {held: submit}, grace: 5s}
