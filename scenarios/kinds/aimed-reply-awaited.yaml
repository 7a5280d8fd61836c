# It waits for a charge that is under way.
# verdict: pass
# check: no-phantom-work
# cause: no task was seen to complete twice
target:
  jar: ../target/kinds.jar
  args: [Billing]
  env: {HOST: '${host}', PORT: '${port}', WORK: '${work}', PAYMENTS: '${payments.url}'}
dependencies: {payments: http}
submit: {path: '/tasks/${id}'}
outcomes: {calls: payments}
load: [{rate: 5/s, for: 2s}]
stop: {when: {held: {reply: payments}}, grace: 5s, restart: true}
