# It makes both calls while it drains, and its line says that it is draining.
# verdict: pass
# check: no-lost-tasks
# cause: accepted tasks have an outcome
target:
  jar: ../target/kinds.jar
  args: [TwoSteps]
  env: {HOST: '${host}', PORT: '${port}', PAYMENTS: '${payments.url}'}
  probe: false
dependencies: {payments: http}
submit: {path: '/tasks/${id}'}
outcomes: {log: 'task ${id} is completed', ignore-words: [serving, draining]}
load: [{rate: 15/s, for: 1s}]
stop: {at: 1s, grace: 10s}
