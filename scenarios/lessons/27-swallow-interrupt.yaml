# A retry loop catches InterruptedException and goes round again, so shutdownNow() stops nothing.
# defect: swallow-interrupt
# fails: interrupts-honored
target:
  jar: ../../target-service/target/thumbnails.jar
  ready: /health
  env:
    HOST: ${host}
    PORT: ${port}
    DB_URL: ${db.jdbc-url}
    STORAGE_URL: ${storage.url}
    DRAIN_WINDOW: 300ms
    INTERRUPT_WINDOW: 1200ms
dependencies:
  db: {postgres: {init: ../../target-service/schema.sql}}
  storage: {http: {stubs: ../../target-service/stubs/}}
submit: {path: /thumbnails, body: '{"id": "${id}"}'}
outcomes:
  sql: select id, state from thumbnails
  states: {completed: [done], failed: [error], handed-back: [pending]}
load:
  - {burst: 10}
faults:
  - {at: 0s, target: storage, delay: 8s}
stop: {at: 700ms, grace: 3s}
expect: {drain: 300ms, interrupt: 700ms}
