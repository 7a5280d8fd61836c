# No mistake here. Connections to the database and to storage are reset, and every accepted task
# still gets one outcome.
target:
  jar: ../../target-service/target/thumbnails.jar
  ready: /health
  env:
    HOST: ${host}
    PORT: ${port}
    DB_URL: ${db.jdbc-url}
    STORAGE_URL: ${storage.url}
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
  - {at: 0s, target: storage, broken: reset, share: 50%}
  - {at: 200ms, target: db, reset: true, for: 500ms}
settle: 3s
