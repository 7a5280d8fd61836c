# A sweep throws and catches, so its java.util.Timer lives on.
# verdict: pass
# check: schedules-alive
# cause: no exception ended a periodic task by accident
target:
  jar: ../target/kinds.jar
  args: [Sweeping, guarded]
  env: {HOST: '${host}', PORT: '${port}'}
submit: {path: '/tasks/${id}'}
outcomes: {log: 'task ${id} is ${state}'}
load: [{rate: 10/s, for: 1s}]
