# A stream's loop ends at the signal, and the call still closes with OK. Only the missing last
# message shows that the client got a part.
# defect: stream-ended-early
# fails: no-lost-tasks
target:
  jar: ../../target-indexer/target/indexer.jar
  ready: grpc
  env:
    INLET: grpc
    HOST: ${host}
    PORT: ${port}
    INDEX_URL: ${index.url}
dependencies:
  index: http
submit: {grpc: {method: search.Indexer/IndexPages, message: '{"id": "${id}", "pages": 10}'}}
outcomes: {response: {contains: indexed}}
load:
  - {burst: 4}
faults:
  - {at: 0s, target: index, delay: 200ms}
stop: {at: 1s}
