# SIGKILL runs no hook. Only a task that was recorded before its 202 survives it.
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
stop: {at: 1s, signal: KILL, restart: true}
settle: 3s
