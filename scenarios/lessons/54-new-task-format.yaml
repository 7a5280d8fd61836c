# The old version is behind, and hands its queue back. The new one has changed how a task is
# stored, and fails each of those. To make it pass, take DEFECT out of the rollout.
# fails: tasks-succeed
target:
  jar: ../../target-service/target/thumbnails.jar
  ready: /health
  env:
    HOST: ${host}
    PORT: ${port}
    DB_URL: ${db.jdbc-url}
    STORAGE_URL: ${storage.url}
    WORKERS: 1
    QUEUE: 1000
    DRAIN_WINDOW: 0s
    SWEEP_EVERY: 100ms
dependencies:
  db: {postgres: {init: ../../target-service/schema.sql}}
  storage: {http: {stubs: slow-storage/}}
submit: {path: /thumbnails, body: '{"id": "${id}"}'}
outcomes:
  sql: select id, state from thumbnails
  states: {completed: [done], failed: [error], handed-back: [pending]}
load:
  - {rate: 20/s, for: 1s}
stop:
  at: 500ms
  rollout: {to: {env: {DEFECT: new-task-format, WORKERS: 16}}}
