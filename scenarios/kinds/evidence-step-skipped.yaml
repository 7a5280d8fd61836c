# It leaves out its second call once it is stopping, and logs the task all the same.
# verdict: inconclusive
# check: no-lost-tasks
# cause: without a call that every earlier one made.*POST /charges on payments
target:
  jar: ../target/kinds.jar
  args: [TwoSteps, skips]
  env: {HOST: '${host}', PORT: '${port}', PAYMENTS: '${payments.url}'}
  probe: false
dependencies: {payments: http}
submit: {path: '/tasks/${id}'}
outcomes: {log: 'task ${id} is completed', ignore-words: [serving, draining]}
load: [{rate: 15/s, for: 1s}]
stop: {at: 1s, grace: 10s}
