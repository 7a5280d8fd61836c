# A correct service, whose calls time out sooner than the usual hold ends.
target:
  jar: ../target/kinds.jar
  args: [Impatient]
  env: {HOST: '${host}', PORT: '${port}', PAYMENTS: '${payments.url}'}
dependencies: {payments: http}
submit: {path: '/tasks/${id}'}
outcomes: {log: 'task ${id} is ${state}'}
load: [{rate: 20/s, for: 1s}]
stop: {at: 520ms, grace: 5s}
