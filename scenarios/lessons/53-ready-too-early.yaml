# The new version reports ready before it has warmed up, and rejects its first tasks.
# To make it pass, write rollout: true.
# fails: serves-while-terminating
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
  - {rate: 20/s, for: 1s}
faults:
  - {at: 0s, target: storage, delay: 150ms}
stop:
  at: 200ms
  rollout: {to: {env: {DEFECT: ready-too-early}}}
