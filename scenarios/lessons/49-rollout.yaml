# No mistake here. Three replicas are replaced one by one under load. No task is lost, uploaded
# twice or refused.
target:
  jar: ../../target-service/target/thumbnails.jar
  replicas: 3
  ready: /health
  env:
    HOST: ${host}
    PORT: ${port}
    DB_URL: ${db.jdbc-url}
    STORAGE_URL: ${storage.url}
    DURABLE_INTAKE: true
    SWEEP_EVERY: 200ms
    WORKERS: 8
dependencies:
  db: {postgres: {init: ../../target-service/schema.sql}}
  storage: {http: {stubs: ../../target-service/stubs/}}
submit: {path: /thumbnails, body: '{"id": "${id}"}'}
outcomes:
  sql: select id, state from thumbnails
  states: {completed: [done], failed: [error], handed-back: [pending]}
  once: {calls: storage}
load:
  - {rate: 20/s, for: 1s}
faults:
  - {at: 0s, target: storage, delay: 400ms}
stop:
  at: 500ms
  rollout: true
  kubernetes: {pre-stop: {sleep: 1s}}
  traffic: 500ms
