# The pod has no preStop hook. It gets its signal and closes its intake while traffic still comes.
# To make it pass, write kubernetes: {pre-stop: {sleep: 2s}}.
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
  rollout: true
  kubernetes: {}
  traffic: 1s
