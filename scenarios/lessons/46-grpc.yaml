# No mistake here. A gRPC server is stopped while it is full. It rejects what does not fit, and
# answers every call that it has taken.
target:
  jar: ../../target-indexer/target/indexer.jar
  ready: grpc
  env:
    INLET: grpc
    HOST: ${host}
    PORT: ${port}
    INDEX_URL: ${index.url}
    QUEUE: 20
dependencies:
  index: http
submit: {grpc: {method: search.Indexer/Index, message: '{"id": "${id}"}'}}
outcomes: {response: true, once: {calls: index}}
load:
  - {rate: 60/s, for: 3s}
faults:
  - {at: 0s, target: index, delay: 200ms}
stop: {at: 1500ms}
expect: {capacity: 24, drain: 5s, intake: 750ms}
