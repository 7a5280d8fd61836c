# One of two replicas is stopped with work in hand. Its name stays on the pending rows, so the
# other replica never takes them.
# defect: claims-kept
# fails: no-lost-tasks
target:
  jar: ../../target-service/target/thumbnails.jar
  replicas: 2
  ready: /health
  env:
    HOST: ${host}
    PORT: ${port}
    DB_URL: ${db.jdbc-url}
    STORAGE_URL: ${storage.url}
    DURABLE_INTAKE: true
    SWEEP_EVERY: 100ms
    DRAIN_WINDOW: 100ms
dependencies:
  db: {postgres: {init: ../../target-service/schema.sql}}
  storage: {http: {stubs: ../../target-service/stubs/}}
submit: {path: /thumbnails, body: '{"id": "${id}"}'}
outcomes:
  sql: select id, state from thumbnails
  states: {completed: [done], failed: [error], handed-back: [pending]}
  once: {sql: select id from charges}
load:
  - {burst: 6}
faults:
  - {at: 0s, target: storage, delay: 1200ms}
stop: {at: 700ms, grace: 3s}
settle: 2s
