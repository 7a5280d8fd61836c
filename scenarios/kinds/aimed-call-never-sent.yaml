# It saves an order as paid and then charges, so SIGKILL between the two loses the charge.
# verdict: fail
# check: no-lost-tasks
# cause: 1 of .*was on its way to payments
target:
  jar: ../target/kinds.jar
  args: [Billing, paid-first]
  env: {HOST: '${host}', PORT: '${port}', WORK: '${work}', PAYMENTS: '${payments.url}'}
dependencies: {payments: http}
submit: {path: '/tasks/${id}'}
outcomes: {calls: payments}
load: [{rate: 5/s, for: 2s}]
stop: {when: {held: {call: payments}}, grace: 5s, restart: true, signal: KILL}
settle: 2s
