# With stop_grace_period: 30s, the queue drains even while MySQL is slow.
name: compose-mysql-fixed
target:
  compose: {file: [../compose.yaml, ../compose.fixed.yaml], service: orders}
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
