# It calls a stub over HTTPS, through a proxy, and trusts the run's certificate.
# verdict: pass
# check: no-lost-tasks
# cause: 14
target:
  jar: ../target/kinds.jar
  args: [Charging]
  env:
    HOST: ${host}
    PORT: ${port}
    PAYMENTS: ${payments.url}
    JAVA_TOOL_OPTIONS: -Djavax.net.ssl.trustStore=${payments.truststore}
dependencies: {payments: {http: {tls: true}}}
submit: {path: '/tasks/${id}'}
outcomes: {calls: {to: payments, id: /order}}
# The faults end with the load, so calls must be made while that lasts.
load: [{rate: 7/s, for: 2s}]
faults: [{target: payments, delay: 20ms}, {target: payments, latency: 5ms}]
