# Quarkus drains its pool after it has closed the beans, so the last tasks fail.
name: quarkus-broken
target:
  jar: ../target/quarkus-app/quarkus-run.jar
  env:
    QUARKUS_HTTP_HOST: ${host}
    QUARKUS_HTTP_PORT: ${port}
    QUARKUS_PROFILE: broken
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
