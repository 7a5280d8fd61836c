# A sweep wraps a cancellation in one of its own, and so ends by accident.
# verdict: fail
# check: schedules-alive
# cause: CancellationException .from a cancelled future
target:
  jar: ../target/kinds.jar
  args: [Sweeping, wrapping]
  env: {HOST: '${host}', PORT: '${port}'}
submit: {path: '/tasks/${id}'}
outcomes: {log: 'task ${id} is ${state}'}
load: [{rate: 10/s, for: 1s}]
