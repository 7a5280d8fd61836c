# While MySQL is slow, a full queue takes longer to drain than Compose's default grace of 10 s.
name: compose-mysql-broken
target:
  compose: {file: ../compose.yaml, service: orders}
submit:
  path: /orders
  body: '{"id": "${id}"}'
outcomes:
  sql: select id from orders
load:
  - {rate: 40/s, for: 3s}
faults:
  - {at: 0s, target: db, latency: 500ms}
stop: {at: 2500ms}
expect:
  errors: {max: 2%, status: [400]}
