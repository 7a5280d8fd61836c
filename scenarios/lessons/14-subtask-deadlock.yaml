# A task waits for a subtask in its own pool. One task at a time works; a burst leaves every
# worker waiting for a subtask that has no worker.
# defect: subtask-deadlock
# fails: no-lost-tasks
target:
  jar: ../../target-service/target/thumbnails.jar
  ready: /health
  env:
    HOST: ${host}
    PORT: ${port}
    DB_URL: ${db.jdbc-url}
    STORAGE_URL: ${storage.url}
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
  - {at: 0s, target: storage, delay: 400ms, for: 400ms}
settle: 3s
