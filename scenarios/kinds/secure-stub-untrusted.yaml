# It was not told to trust the stub, so its trial task cannot finish.
# verdict: set-up-error
# cause: trustStore=\$\{payments.truststore}
target:
  jar: ../target/kinds.jar
  args: [Charging]
  env: {HOST: '${host}', PORT: '${port}', PAYMENTS: '${payments.url}'}
dependencies: {payments: {http: {tls: true}}}
submit: {path: '/tasks/${id}'}
outcomes: {calls: {to: payments, id: /order}}
load: [{burst: 14}]
settle: 1s
