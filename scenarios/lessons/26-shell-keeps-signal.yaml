# A start script runs java without exec. The shell stays PID 1 and keeps SIGTERM to itself, so the
# JVM works on until SIGKILL. This lesson needs containers.
# defect: shell-keeps-signal
# fails: exit-in-grace
target:
  dockerfile: ../../target-service/Dockerfile
  ready: /health
  env:
    HOST: ${host}
    PORT: ${port}
    DB_URL: ${db.jdbc-url}
    STORAGE_URL: ${storage.url}
    DRAIN_WINDOW: 300ms
dependencies:
  db: {postgres: {init: ../../target-service/schema.sql}}
  storage: {http: {stubs: ../../target-service/stubs/}}
submit: {path: /thumbnails, body: '{"id": "${id}"}'}
outcomes:
  sql: select id, state from thumbnails
  states: {completed: [done], failed: [error], handed-back: [pending]}
load:
  - {burst: 20}
faults:
  - {at: 0s, target: storage, delay: 8s}
stop: {at: 700ms, grace: 2s}
