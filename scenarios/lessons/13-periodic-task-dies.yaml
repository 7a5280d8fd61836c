# One exception cancels every later run of a periodic task. A short database outage ends the sweep
# for handed-back tasks until the next restart.
# defect: periodic-task-dies
# fails: schedules-alive
target:
  jar: ../../target-service/target/thumbnails.jar
  ready: /health
  env:
    HOST: ${host}
    PORT: ${port}
    DB_URL: ${db.jdbc-url}
    STORAGE_URL: ${storage.url}
    SWEEP_EVERY: 50ms
    DB_TIMEOUT: 250ms
dependencies:
  db: {postgres: {init: ../../target-service/schema.sql}}
  storage: {http: {stubs: ../../target-service/stubs/}}
submit: {path: /thumbnails, body: '{"id": "${id}"}'}
outcomes:
  sql: select id, state from thumbnails
  states: {completed: [done], failed: [error], handed-back: [pending]}
load:
  - {rate: 20/s, for: 1s}
faults:
  - {at: 100ms, target: db, down: true, for: 700ms}
settle: 3s
