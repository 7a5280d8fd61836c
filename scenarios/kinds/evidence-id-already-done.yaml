# It starts with an outcome under an id that it then gives to a task, which it drops.
# verdict: set-up-error
# cause: gave a task the id 12, which already had an outcome before the load
target:
  jar: ../target/kinds.jar
  args: [SerialIds, drop, seeded]
  env: {HOST: '${host}', PORT: '${port}', PAYMENTS: '${payments.url}'}
dependencies: {payments: http}
submit: {path: '/tasks/${id}', id-from: location}
outcomes: {calls: {to: payments, id: /order}}
load: [{burst: 14}]
settle: 1500ms
