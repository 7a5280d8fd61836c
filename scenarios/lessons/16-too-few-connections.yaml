# Eight workers share one database connection. That is enough until the database slows down; then
# the wait for it times out, and finished work goes unrecorded.
# defect: too-few-connections
# fails: no-lost-tasks
target:
  jar: ../../target-service/target/thumbnails.jar
  ready: /health
  env:
    HOST: ${host}
    PORT: ${port}
    DB_URL: ${db.jdbc-url}
    STORAGE_URL: ${storage.url}
    WORKERS: 8
    DB_TIMEOUT: 500ms
dependencies:
  db: {postgres: {init: ../../target-service/schema.sql}}
  storage: {http: {stubs: ../../target-service/stubs/}}
submit: {path: /thumbnails, body: '{"id": "${id}"}'}
outcomes:
  sql: select id, state from thumbnails
  states: {completed: [done], failed: [error], handed-back: [pending]}
load:
  - {burst: 16}
faults:
  - {at: 0s, target: db, latency: 200ms, for: 1500ms}
settle: 3s
