# An in-memory queue can only be handed back to a database that is up. Durable intake records each
# task before the 202, so the next start finds it.
# defect: in-memory-intake
# fails: no-lost-tasks
target:
  jar: ../../target-service/target/thumbnails.jar
  ready: /health
  env:
    HOST: ${host}
    PORT: ${port}
    DB_URL: ${db.jdbc-url}
    STORAGE_URL: ${storage.url}
    DURABLE_INTAKE: true
    DB_TIMEOUT: 500ms
    SWEEP_EVERY: 100ms
    DRAIN_WINDOW: 300ms
    HAND_BACK_WINDOW: 300ms
dependencies:
  db: {postgres: {init: ../../target-service/schema.sql}}
  storage: {http: {stubs: ../../target-service/stubs/}}
submit: {path: /thumbnails, body: '{"id": "${id}"}'}
outcomes:
  sql: select id, state from thumbnails
  states: {completed: [done], failed: [error], handed-back: [pending]}
load:
  - {burst: 12}
faults:
  - {at: 0s, target: storage, delay: 8s}
  - {at: 1s, target: db, down: true}
stop: {at: 1200ms, grace: 5s, restart: true}
settle: 3s
