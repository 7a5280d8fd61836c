# The rejection handler runs the task elsewhere and throws as well. A client that retries after
# the 503 has the work done twice.
# defect: rejected-still-runs
# fails: no-phantom-work
target:
  jar: ../../target-service/target/thumbnails.jar
  ready: /health
  env:
    HOST: ${host}
    PORT: ${port}
    DB_URL: ${db.jdbc-url}
    STORAGE_URL: ${storage.url}
    WORKERS: 2
    QUEUE: 2
dependencies:
  db: {postgres: {init: ../../target-service/schema.sql}}
  storage: {http: {stubs: ../../target-service/stubs/}}
submit: {path: /thumbnails, body: '{"id": "${id}"}'}
outcomes:
  sql: select id, state from thumbnails
  states: {completed: [done], failed: [error], handed-back: [pending]}
load:
  - {burst: 30}
faults:
  - {at: 0s, target: storage, delay: 500ms, for: 500ms}
settle: 3s
