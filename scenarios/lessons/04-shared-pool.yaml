# Slow thumbnails and fast previews share a pool. Once thumbnails fill it, previews are rejected
# although their own dependency is healthy.
# defect: shared-pool
# fails: bounded-rejections
target:
  jar: ../../target-service/target/thumbnails.jar
  ready: /health
  env:
    HOST: ${host}
    PORT: ${port}
    DB_URL: ${db.jdbc-url}
    STORAGE_URL: ${storage.url}
    PREVIEW_URL: ${cache.url}
    QUEUE: 10
    DRAIN_WINDOW: 300ms
dependencies:
  db: {postgres: {init: ../../target-service/schema.sql}}
  storage: {http: {stubs: ../../target-service/stubs/}}
  cache: {http: {stubs: ../../target-service/stubs/}}
submit: {path: /thumbnails, body: '{"id": "${id}"}'}
outcomes:
  sql: select id, state from thumbnails
  states: {completed: [done], failed: [error], handed-back: [pending]}
workloads:
  thumbnails:
    load:
      - {burst: 30}
  previews:
    submit: {path: /previews, body: '{"id": "${id}"}'}
    load:
      - {pause: 300ms}
      - {rate: 20/s, for: 1s}
    expect: {rejections: {max: 10%}}
faults:
  - {at: 0s, target: storage, delay: 8s}
stop: {at: 1500ms, grace: 3s}
