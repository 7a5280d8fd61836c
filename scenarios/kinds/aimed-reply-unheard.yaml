# It exits between a charge and its record, so the next start charges again.
# verdict: fail
# check: no-phantom-work
# cause: 1 task was completed more than once.*after payments had acted on a call of task \S+ \(POST /charges\)
target:
  jar: ../target/kinds.jar
  args: [Billing, no-wait]
  env: {HOST: '${host}', PORT: '${port}', WORK: '${work}', PAYMENTS: '${payments.url}'}
dependencies: {payments: http}
submit: {path: '/tasks/${id}'}
outcomes: {calls: payments}
load: [{rate: 5/s, for: 2s}]
stop: {when: {held: {reply: payments}}, grace: 5s, restart: true}
