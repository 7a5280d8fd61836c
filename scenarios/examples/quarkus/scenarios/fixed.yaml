# A ShutdownEvent observer waits for the tasks while the beans are still there.
name: quarkus-fixed
target:
  jar: ../target/quarkus-app/quarkus-run.jar
  env:
    QUARKUS_HTTP_HOST: ${host}
    QUARKUS_HTTP_PORT: ${port}
    QUARKUS_PROFILE: fixed
  ready: {log: 'started in'}
submit:
  path: /invoices/${id}
outcomes:
  log: 'stored ${id}'
load:
  - {rate: 100/s, for: 3s}
stop: {at: 2s, grace: 10s}
expect:
  capacity: 28
  drain: 8s
