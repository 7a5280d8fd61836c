# A charge that is on its way at SIGKILL still arrives, and the next start charges again.
# verdict: fail
# check: no-phantom-work
# cause: completed more than once.*was on its way to payments
target:
  jar: ../target/kinds.jar
  args: [Billing]
  env: {HOST: '${host}', PORT: '${port}', WORK: '${work}', PAYMENTS: '${payments.url}'}
dependencies: {payments: http}
submit: {path: '/tasks/${id}'}
outcomes: {calls: payments}
load: [{rate: 5/s, for: 2s}]
stop: {when: {held: {call: payments}}, grace: 5s, restart: true, signal: KILL}
