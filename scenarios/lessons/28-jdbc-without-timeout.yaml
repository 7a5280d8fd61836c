# An interrupt does not end a socket read. With no timeout, a JDBC call into a black hole holds
# its worker for as long as the hole lasts.
# defect: jdbc-without-timeout
# fails: interrupts-honored
target:
  jar: ../../target-service/target/thumbnails.jar
  ready: /health
  env:
    HOST: ${host}
    PORT: ${port}
    DB_URL: ${db.jdbc-url}
    STORAGE_URL: ${storage.url}
    DB_TIMEOUT: 250ms
    DRAIN_WINDOW: 300ms
    INTERRUPT_WINDOW: 1500ms
    HAND_BACK_WINDOW: 5s
dependencies:
  db: {postgres: {init: ../../target-service/schema.sql}}
  storage: {http: {stubs: ../../target-service/stubs/}}
submit: {path: /thumbnails, body: '{"id": "${id}"}'}
outcomes:
  sql: select id, state from thumbnails
  states: {completed: [done], failed: [error], handed-back: [pending]}
load:
  - {rate: 40/s, for: 700ms}
faults:
  - {at: 300ms, target: db, blackhole: true, for: 2500ms}
stop: {at: 700ms, grace: 8s}
expect: {drain: 300ms, interrupt: 1s}
