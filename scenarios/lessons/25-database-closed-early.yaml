# The database is closed before the drain ends. The tasks finish their uploads in time and have
# nowhere to say so.
# defect: database-closed-early
# fails: no-lost-tasks
target:
  jar: ../../target-service/target/thumbnails.jar
  ready: /health
  env:
    HOST: ${host}
    PORT: ${port}
    DB_URL: ${db.jdbc-url}
    STORAGE_URL: ${storage.url}
    DRAIN_WINDOW: 2s
dependencies:
  db: {postgres: {init: ../../target-service/schema.sql}}
  storage: {http: {stubs: ../../target-service/stubs/}}
submit: {path: /thumbnails, body: '{"id": "${id}"}'}
outcomes:
  sql: select id, state from thumbnails
  states: {completed: [done], failed: [error], handed-back: [pending]}
load:
  - {burst: 4}
faults:
  - {at: 0s, target: storage, delay: 1500ms}
stop: {at: 700ms, grace: 4s}
